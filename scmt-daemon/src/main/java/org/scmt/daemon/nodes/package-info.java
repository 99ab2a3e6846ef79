/** Which boards there are, how to log in to them, and whether they answer. The entry class is NodesArea. It knows nothing of steps or plugins. */
@NullMarked
package org.scmt.daemon.nodes;

import org.jspecify.annotations.NullMarked;
