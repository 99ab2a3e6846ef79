/** Starts the daemon and wires the areas together. The entry class is Main, and Daemon builds the areas. No other area knows it. */
@NullMarked
package org.scmt.daemon.app;

import org.jspecify.annotations.NullMarked;
