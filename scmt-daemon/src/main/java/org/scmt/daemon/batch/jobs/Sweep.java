package org.scmt.daemon.batch.jobs;

/** A running or finished sweep. Its driver manages the jobs, and the daemon knows only the counts. */
public record Sweep(int id, SubmissionInfo info, String plan, int jobs, Tally tally) {
    /**
     * The sweep's state and job counts.
     *
     * @param reason why it failed as a whole, or empty
     */
    public record Tally(JobState state, int done, int failed, String reason) {}

    /** Beside the plan, and named after it. */
    public String folder() {
        return plan.replaceFirst("(?<=[^/])\\.\\w{1,5}\\z", "") + ".sweep-" + id;
    }

    public boolean isOver() {
        return tally.state().isOver();
    }

    Sweep with(Tally next) {
        return new Sweep(id, info, plan, jobs, next);
    }

    Sweep in(JobState state, String reason) {
        return with(new Tally(state, tally.done(), tally.failed(), reason));
    }
}
