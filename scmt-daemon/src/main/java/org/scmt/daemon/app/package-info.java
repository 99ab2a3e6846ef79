/** The daemon. Daemon wires its packages together. */
@NullMarked
package org.scmt.daemon.app;

import org.jspecify.annotations.NullMarked;
