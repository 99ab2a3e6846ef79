/** How every host is doing now, and that in other programs' formats. */
@NullMarked
package org.scmt.daemon.monitoring.sampling;

import org.jspecify.annotations.NullMarked;
