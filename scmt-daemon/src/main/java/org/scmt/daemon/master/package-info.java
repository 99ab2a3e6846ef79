/** Plans which steps are pending, and runs them. The entry class is MasterArea. It knows what a step does only by its exit status. */
@NullMarked
package org.scmt.daemon.master;

import org.jspecify.annotations.NullMarked;
