package org.scmt.sweep.run;

import org.jspecify.annotations.Nullable;

/** How a sweep ended, as it is reported to the daemon. */
record Ending(String state, @Nullable String error) {
    static final Ending CANCELLED = new Ending("cancelled", null);

    static Ending afterLastJob(int failedJobs) {
        return new Ending(failedJobs == 0 ? "done" : "failed", null);
    }

    static Ending failed(int sweep, String reason) {
        return new Ending("failed", reason + ". When that is fixed: scmt sweep resume " + sweep);
    }
}
