package org.scmt.daemon.batch.jobs;

/** A plan that is being run, or was. Its jobs are its driver's business, and only their numbers are known here. */
public record Sweep(int id, SubmissionInfo submissionInfo, String plan, int jobs, Tally tally) {
    /**
     * How it stands.
     *
     * @param reason why it failed as a whole, or empty
     */
    public record Tally(JobState state, int done, int failed, String reason) {}

    /** Beside the plan, and named after it. */
    public String folder() {
        return plan.replaceFirst("(?<=[^/])\\.\\w{1,5}\\z", "") + ".sweep-" + id;
    }

    Sweep with(Tally next) {
        return new Sweep(id, submissionInfo, plan, jobs, next);
    }

    Sweep in(JobState state, String reason) {
        return with(new Tally(state, tally.done(), tally.failed(), reason));
    }
}
