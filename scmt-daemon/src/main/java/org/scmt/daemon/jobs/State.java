package org.scmt.daemon.jobs;

import org.scmt.daemon.common.Spelling;

/** How far a job or a sweep has come. */
public enum State {
    QUEUED,
    RUNNING,
    DONE,
    FAILED,
    CANCELLED;

    public boolean isOver() {
        return this != QUEUED && this != RUNNING;
    }

    public String word() {
        return Spelling.key(name());
    }
}
