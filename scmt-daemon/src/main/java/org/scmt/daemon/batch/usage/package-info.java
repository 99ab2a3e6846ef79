/** Who has used how much of the cluster, from Slurm's record of each run. */
@NullMarked
package org.scmt.daemon.batch.usage;

import org.jspecify.annotations.NullMarked;
