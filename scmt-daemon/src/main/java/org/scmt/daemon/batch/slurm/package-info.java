/** Talks to Slurm through its command-line tools. */
@NullMarked
package org.scmt.daemon.batch.slurm;

import org.jspecify.annotations.NullMarked;
