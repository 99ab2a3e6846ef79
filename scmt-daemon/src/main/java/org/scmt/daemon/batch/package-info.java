/** Queues, jobs and sweeps on top of Slurm. The entry class is BatchArea. It knows nothing of backups or upkeep. */
@NullMarked
package org.scmt.daemon.batch;

import org.jspecify.annotations.NullMarked;
