package org.scmt.daemon.policies;

/** What a node's policy says just now. */
public record Verdict(Mood state, String reason) {
    static final Verdict OPEN = new Verdict(Mood.OPEN, "");
    static final Verdict UNKNOWN = new Verdict(Mood.CLOSED, "it has not been measured");

    public enum Mood {
        OPEN,
        /** No job starts. */
        CLOSED,
        /** Those that run are stopped, too. */
        BUSY
    }

    static Verdict against(boolean stops, String reason) {
        return new Verdict(stops ? Mood.BUSY : Mood.CLOSED, reason);
    }
}
