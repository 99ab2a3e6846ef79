/** The scmt command: parse, send, print. */
@NullMarked
package org.scmt.cli.app;

import org.jspecify.annotations.NullMarked;
