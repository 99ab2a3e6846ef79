/** The root shell that runs steps, the same on the master and on a node. */
@NullMarked
package org.scmt.daemon.remote.shell;

import org.jspecify.annotations.NullMarked;
