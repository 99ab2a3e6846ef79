/** Who may ask for what: tokens, roles and the certificate. */
@NullMarked
package org.scmt.daemon.rpc.access;

import org.jspecify.annotations.NullMarked;
