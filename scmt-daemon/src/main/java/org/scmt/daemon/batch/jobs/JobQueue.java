package org.scmt.daemon.batch.jobs;

import java.time.Duration;

/**
 * A queue's settings.
 *
 * @param weight its share of the core time while others are waiting too
 * @param retries how often a job runs again if its node dies, unless the job says otherwise
 * @param niceAfter zero if the nice value of its jobs is never raised
 */
public record JobQueue(String name, int weight, int retries, Duration niceAfter, Limits limits) {
    /**
     * Zero stands for no limit.
     *
     * @param maxCores that one user's jobs may hold at once
     */
    public record Limits(Duration defaultTime, Duration maxTime, int maxCores) {
        public static final Limits NONE = new Limits(Duration.ZERO, Duration.ZERO, 0);

        /** The time limit of a job that specifies none. */
        public Duration usualTime() {
            return defaultTime.isZero() ? maxTime : defaultTime;
        }

        public boolean allowsTime(Duration time) {
            return maxTime.isZero() || (!time.isZero() && time.compareTo(maxTime) <= 0);
        }

        public boolean allowsCores(int cores) {
            return maxCores == 0 || cores <= maxCores;
        }
    }

    public static final String DEFAULT = "default";
    private static final int NICE_STEP = 5;
    private static final int NICEST = 19;

    public static JobQueue fresh(String name) {
        return new JobQueue(name, 1, 2, Duration.ZERO, Limits.NONE);
    }

    /** The nice value rises by one step after each niceAfter period. */
    public int nicenessAt(Duration age) {
        return niceAfter.isZero() ? 0 : (int) Math.min(NICEST, NICE_STEP * Math.max(0, age.dividedBy(niceAfter)));
    }
}
