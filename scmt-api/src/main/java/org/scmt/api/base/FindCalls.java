package org.scmt.api.base;

import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.api.batch.SweepInfo;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.invoked.Action;
import org.jspecify.annotations.Nullable;

/** The actions that give one page of a long list. Names here are part of the protocol. */
public final class FindCalls {
    public static final int MAX_LIMIT = 1000;

    /**
     * Which items, and which page of them.
     *
     * @param search words that an item must all have, in any letter case
     * @param mine only the caller's own
     * @param limit 0 for the most
     */
    public record Find(@Nullable String search, boolean mine, int skip, int limit) {}

    /** The same, and only those about one node if it is named. */
    public record FindEvents(
            @Nullable String node, @Nullable String search, boolean mine, int skip, int limit) {
        public Find page() {
            return new Find(search, mine, skip, limit);
        }
    }

    /** Those that run come first, and then the oldest. */
    public static final Action<Find, JobInfo> OPEN_JOBS = new Action<>("find-open-jobs", Find.class, JobInfo.class);

    public static final Action<Find, JobCalls.PlainJob> PLAIN_JOBS =
            new Action<>("find-plain-jobs", Find.class, JobCalls.PlainJob.class);
    /** The last to end comes first. */
    public static final Action<Find, JobInfo> ENDED_JOBS = new Action<>("find-ended-jobs", Find.class, JobInfo.class);
    /** Those that run come first, and then the newest. */
    public static final Action<Find, SweepInfo> SWEEPS = new Action<>("find-sweeps", Find.class, SweepInfo.class);

    public static final Action<FindEvents, EventInfo> EVENTS =
            new Action<>("find-events", FindEvents.class, EventInfo.class);
    public static final Action<Find, AlertInfo> CLEARED_ALERTS =
            new Action<>("find-cleared-alerts", Find.class, AlertInfo.class);

    private FindCalls() {}
}
