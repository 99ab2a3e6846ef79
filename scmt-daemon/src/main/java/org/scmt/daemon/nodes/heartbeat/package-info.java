/** Whether each board answers. */
@NullMarked
package org.scmt.daemon.nodes.heartbeat;

import org.jspecify.annotations.NullMarked;
