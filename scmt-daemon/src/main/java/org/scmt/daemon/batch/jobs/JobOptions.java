package org.scmt.daemon.batch.jobs;

import java.time.Duration;
import java.util.List;
import org.scmt.daemon.batch.slurm.ResourceRequest;

/**
 * How a job is to run. It is stored as JSON, so the field names must not change.
 *
 * @param seconds its time limit, or 0
 * @param on the node set that it may use, or empty for all
 * @param after the jobs that must be done first
 * @param flags those of its #SBATCH lines that only Slurm needs to understand
 */
public record JobOptions(
        ResourceRequest resources,
        long seconds,
        String on,
        List<Integer> after,
        OutputFiles files,
        List<String> flags,
        int environmentSize) {
    /** Where its #SBATCH lines send a copy of its output. Each text may be empty. */
    public record OutputFiles(String jobName, String stdout, String stderr, boolean append) {}

    public static JobOptions ofTasks(int tasks) {
        return of(ResourceRequest.ofTasks(tasks), Duration.ZERO);
    }

    public static JobOptions of(ResourceRequest resources, Duration timeLimit) {
        return new JobOptions(
                resources, timeLimit.toSeconds(), "", List.of(), new OutputFiles("", "", "", false), List.of(), 0);
    }

    public Duration timeLimit() {
        return Duration.ofSeconds(seconds);
    }
}
