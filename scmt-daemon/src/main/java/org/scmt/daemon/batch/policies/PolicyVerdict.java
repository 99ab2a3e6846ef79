package org.scmt.daemon.batch.policies;

/** The current result of a node's policy. */
public record PolicyVerdict(State state, String reason) {
    static final PolicyVerdict OPEN = new PolicyVerdict(State.OPEN, "");
    static final PolicyVerdict UNKNOWN = new PolicyVerdict(State.CLOSED, "it has not been measured");

    public enum State {
        OPEN,
        /** No job starts. */
        CLOSED,
        /** Running jobs are stopped, too. */
        BUSY
    }

    static PolicyVerdict against(boolean stops, String reason) {
        return new PolicyVerdict(stops ? State.BUSY : State.CLOSED, reason);
    }
}
