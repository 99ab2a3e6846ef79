/** Decides when a node's power is switched: on request, after a hang, and while it is idle. */
@NullMarked
package org.scmt.daemon.operations.power;

import org.jspecify.annotations.NullMarked;
