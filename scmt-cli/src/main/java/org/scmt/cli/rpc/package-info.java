/** Tokens and logins. */
@NullMarked
package org.scmt.cli.rpc;

import org.jspecify.annotations.NullMarked;
