/** The connection to the daemon. */
@NullMarked
package org.scmt.cli.base.connection;

import org.jspecify.annotations.NullMarked;
