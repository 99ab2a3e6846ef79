package org.scmt.api.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions that run commands and move files on many nodes. Names here are part of the protocol. */
public final class ExecCalls {
    /**
     * Something to run on nodes.
     *
     * @param nodes without them, all members
     * @param user without one, root for an admin and the token's own account for a user
     * @param fanOut how many nodes at once, or 0 for the usual number
     * @param timeLimitSeconds for each node, or 0 for no limit
     * @param input whether its standard input will be sent with the input action
     * @param words the command, or what else the action takes
     * @param inputBytes about how much input there will be, or 0 if that is not known
     * @param merge whether a node's output may wait for the command's end, so that the relay tree can merge equal ones
     * @param raw whether output is attached to its item, instead of being Base64 in it
     */
    public record Run(
            @Nullable String nodes,
            @Nullable String except,
            @Nullable String user,
            int fanOut,
            int timeLimitSeconds,
            boolean input,
            List<String> words,
            long inputBytes,
            boolean merge,
            boolean raw) {}

    /** The data is in Base64, or empty if it is attached raw. */
    public record Input(String run, String data, boolean last) {}

    public static final Action<Run, RunItem> EXEC = new Action<>("exec", Run.class, RunItem.class);
    public static final Action<Run, RunItem> COPY = new Action<>("copy", Run.class, RunItem.class);
    public static final Action<Run, RunItem> FETCH = new Action<>("fetch", Run.class, RunItem.class);
    public static final Action<Run, RunItem> LOCATE = new Action<>("locate", Run.class, RunItem.class);
    public static final Action<Input, Note> INPUT = new Action<>("input", Input.class, Note.class);

    private ExecCalls() {}
}
