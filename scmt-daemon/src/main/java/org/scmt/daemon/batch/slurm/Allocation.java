package org.scmt.daemon.batch.slurm;

import java.time.Duration;
import java.time.Instant;
import java.util.Set;

/**
 * A job that Slurm has, and that has not ended.
 *
 * @param id shared by the tasks of an array that wait
 * @param label as squeue shows it, such as 12 or 12_3
 * @param reason Slurm's word for why it waits
 * @param nodes those it runs on, or on which its end is not yet confirmed
 */
public record Allocation(
        long id,
        String label,
        String name,
        String user,
        Stage stage,
        String reason,
        ResourceRequest resources,
        Set<String> nodes,
        Times times) {
    public enum Stage {
        HELD,
        /** The job is postponed, and waits only for its turn. */
        IN_LINE,
        /** The job starts as soon as there are cores for it. */
        NEXT,
        /** The job waits for something else, such as a time or another job. */
        BLOCKED,
        RUNNING,
        SUSPENDED,
        ENDING
    }

    /**
     * The job's times.
     *
     * @param begin the earliest at which its owner wants it to start
     * @param postponed whether it starts only when it is given its turn
     */
    public record Times(Instant submitted, Instant begin, boolean postponed, Duration used, Duration left) {}

    /** Slurm's state of a job that has its nodes, and waits for them to boot. It stands in the place of the reason. */
    static final String CONFIGURING = "CONFIGURING";

    public boolean waitsForBoot() {
        return reason.equals(CONFIGURING);
    }

    public int cores() {
        return resources.cores();
    }

    public boolean hasStarted() {
        return stage.compareTo(Stage.RUNNING) >= 0;
    }
}
