/** Runs users' commands on many nodes at once. */
@NullMarked
package org.scmt.daemon.operations.exec;

import org.jspecify.annotations.NullMarked;
