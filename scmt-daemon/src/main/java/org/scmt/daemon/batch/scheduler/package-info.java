/** Decides which waiting work Slurm gets next, and follows it there. */
@NullMarked
package org.scmt.daemon.batch.scheduler;

import org.jspecify.annotations.NullMarked;
