/** Collects each host's current metrics, and exports them in other programs' formats. */
@NullMarked
package org.scmt.daemon.monitoring.sampling;

import org.jspecify.annotations.NullMarked;
