/** Turns a submission, with its #SBATCH lines, into a job that the queues can run. */
@NullMarked
package org.scmt.daemon.batch.submission;

import org.jspecify.annotations.NullMarked;
