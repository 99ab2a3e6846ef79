/** From what a user hands in, with its #SBATCH lines, to a job that the queues can run. */
@NullMarked
package org.scmt.daemon.batch.submission;

import org.jspecify.annotations.NullMarked;
