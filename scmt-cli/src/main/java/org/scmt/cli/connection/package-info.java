/** The way to the daemon. */
@NullMarked
package org.scmt.cli.connection;

import org.jspecify.annotations.NullMarked;
