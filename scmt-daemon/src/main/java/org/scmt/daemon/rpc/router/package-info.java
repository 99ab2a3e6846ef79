/** Checks a request and passes it to its handler. */
@NullMarked
package org.scmt.daemon.rpc.router;

import org.jspecify.annotations.NullMarked;
