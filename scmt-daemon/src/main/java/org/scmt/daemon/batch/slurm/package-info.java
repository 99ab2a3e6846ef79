/** The way to Slurm, through its own commands. */
@NullMarked
package org.scmt.daemon.batch.slurm;

import org.jspecify.annotations.NullMarked;
