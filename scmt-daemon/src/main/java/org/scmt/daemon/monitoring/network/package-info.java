/** The map of the network: reads switches and the InfiniBand fabric, and finds the cables between them and the hosts. */
@NullMarked
package org.scmt.daemon.monitoring.network;

import org.jspecify.annotations.NullMarked;
