package org.scmt.api.recovery;

import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions on a pair of masters. Names here are part of the protocol. */
public final class StandbyCalls {
    /**
     * One of the two masters, or the board that has the third vote on their database.
     *
     * @param state active, standby, silent or tie-breaker
     * @param cabled whether its port to the boards had a link when it was last heard
     * @param answering whether it is the one that gives this answer
     */
    public record MasterInfo(String name, String address, String state, boolean cabled, boolean answering) {
        public static final String TIE_BREAKER = "tie-breaker";
    }

    /**
     * What a second master needs to join.
     *
     * @param text to save in a file. It gives full access to the cluster.
     * @param restart whether the daemon must be restarted, as it was alone until now
     */
    public record Invited(String text, boolean restart) {}

    public static final Action<Arguments.Nothing, MasterInfo> MASTERS =
            new Action<>("masters", Arguments.Nothing.class, MasterInfo.class);
    public static final Action<Arguments.Nothing, Invited> INVITE =
            new Action<>("invite-standby", Arguments.Nothing.class, Invited.class);
    public static final Action<Arguments.Nothing, Note> SWITCH =
            new Action<>("switch-masters", Arguments.Nothing.class, Note.class);
    /** The daemon must be restarted after it. */
    public static final Action<Arguments.Nothing, Note> END =
            new Action<>("end-standby", Arguments.Nothing.class, Note.class);

    /** Like END, but a standby whose replicated database has no majority takes it too. */
    public static final Action<Arguments.Nothing, Note> END_BY_FORCE =
            new Action<>("end-standby-by-force", Arguments.Nothing.class, Note.class);

    private StandbyCalls() {}
}
