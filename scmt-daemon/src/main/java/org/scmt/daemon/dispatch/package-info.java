/** Decides which waiting work Slurm gets next, and follows it there. */
@NullMarked
package org.scmt.daemon.dispatch;

import org.jspecify.annotations.NullMarked;
