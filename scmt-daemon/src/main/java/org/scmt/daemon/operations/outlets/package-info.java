/** Knows which outlet feeds each host, and reads and switches the outlets. */
@NullMarked
package org.scmt.daemon.operations.outlets;

import org.jspecify.annotations.NullMarked;
