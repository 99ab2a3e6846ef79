/** Observing other clusters, which may observe more. */
@NullMarked
package org.scmt.daemon.federation;

import org.jspecify.annotations.NullMarked;
