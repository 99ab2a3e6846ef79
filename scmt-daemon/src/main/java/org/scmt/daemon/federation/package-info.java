/** Observes other clusters, and answers their observers. The entry class is Federation. It knows this cluster only as a ClusterView. */
@NullMarked
package org.scmt.daemon.federation;

import org.jspecify.annotations.NullMarked;
