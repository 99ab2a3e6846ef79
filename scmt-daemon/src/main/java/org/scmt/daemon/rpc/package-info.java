/** The Invoked and HTTP ports, the router, and who may call what. The entry class is RpcArea. It knows no handler but those for tokens. */
@NullMarked
package org.scmt.daemon.rpc;

import org.jspecify.annotations.NullMarked;
