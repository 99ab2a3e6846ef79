package org.scmt.daemon.batch.jobs;

import org.scmt.daemon.base.common.Spelling;

/** The state of a job or a sweep. */
public enum JobState {
    QUEUED,
    RUNNING,
    /** It was cancelled, and Slurm has yet to confirm its end. */
    CANCELLING,
    DONE,
    FAILED,
    CANCELLED;

    public boolean isOver() {
        return compareTo(DONE) >= 0;
    }

    public String word() {
        return Spelling.key(name());
    }
}
