/** Decides which waiting work Slurm gets next, and tracks it in Slurm. */
@NullMarked
package org.scmt.daemon.batch.scheduler;

import org.jspecify.annotations.NullMarked;
