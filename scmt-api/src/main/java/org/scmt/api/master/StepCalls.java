package org.scmt.api.master;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions that follow steps, read their output and retry them. Names here are part of the protocol. */
public final class StepCalls {
    public record Retry(String nodes, boolean allSteps) {}

    public record Log(String node) {}

    /**
     * Follows the work until none is left and there are that many members.
     *
     * @param nodes narrows it to these nodes, or to {@code master}
     * @param plugins narrows it to these plugins and what they require
     * @param timeoutSeconds 0 for no limit
     * @param events narrows it to the steps of these, such as master.members
     */
    public record Watch(
            @Nullable String nodes, List<String> plugins, int members, int timeoutSeconds, List<String> events) {
        public Watch(@Nullable String nodes, List<String> plugins, int members, int timeoutSeconds) {
            this(nodes, plugins, members, timeoutSeconds, List.of());
        }
    }

    public static final Action<Retry, Note> RETRY = new Action<>("retry", Retry.class, Note.class);
    public static final Action<Log, StepInfo> LOG = new Action<>("log", Log.class, StepInfo.class);
    public static final Action<Watch, Progress> WATCH = new Action<>("watch", Watch.class, Progress.class);

    private StepCalls() {}
}
