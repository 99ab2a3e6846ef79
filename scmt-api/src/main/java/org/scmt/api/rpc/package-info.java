/** Tokens and logins. */
@NullMarked
package org.scmt.api.rpc;

import org.jspecify.annotations.NullMarked;
