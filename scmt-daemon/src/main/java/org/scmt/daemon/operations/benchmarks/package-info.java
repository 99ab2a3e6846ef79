/** How fast each board is, and the cluster as a whole. */
@NullMarked
package org.scmt.daemon.operations.benchmarks;

import org.jspecify.annotations.NullMarked;
