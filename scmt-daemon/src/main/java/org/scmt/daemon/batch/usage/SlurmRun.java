package org.scmt.daemon.batch.usage;

import java.time.Instant;
import org.scmt.daemon.batch.jobs.SlurmName;

/**
 * One run of a Slurm job. For a job that is still running, the end is the current time.
 *
 * @param number that of SCMT's job or sweep, or Slurm's id of a plain job
 */
public record SlurmRun(
        long slurmId,
        String user,
        String queue,
        SlurmName.Kind kind,
        long number,
        int cores,
        Instant submitted,
        Instant started,
        Instant ended) {
    double coreHoursBetween(Instant from, Instant to) {
        long seconds = Math.min(to.getEpochSecond(), ended.getEpochSecond())
                - Math.max(from.getEpochSecond(), started.getEpochSecond());
        return Math.max(0, seconds) * cores / 3600.0;
    }
}
