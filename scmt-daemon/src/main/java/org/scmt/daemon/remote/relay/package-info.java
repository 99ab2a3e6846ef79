/** Sends the same bytes to many nodes through a chain, in which each node passes them to the next. */
@NullMarked
package org.scmt.daemon.remote.relay;

import org.jspecify.annotations.NullMarked;
