/** Which plugins exist, and which are wanted where. */
@NullMarked
package org.scmt.daemon.master.plugins;

import org.jspecify.annotations.NullMarked;
