package org.scmt.api.operations;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An update from a command that runs on several nodes. Exactly one field is set. */
public record RunItem(
        @Nullable Begun begun,
        @Nullable Output output,
        @Nullable Fed fed,
        @Nullable Ended ended) {
    /**
     * Always the first item.
     *
     * @param run the run's id, for the input action
     * @param skipped nodes that were left out for not being members
     */
    public record Begun(String run, List<String> nodes, List<String> skipped) {}

    /** The data is in Base64, or empty if it is attached raw. It may end in the middle of a line. */
    public record Output(String node, boolean stderr, String data) {}

    /** How much of the input a node has taken so far. */
    public record Fed(String node, long bytes) {}

    /** Either the command's exit status, or why there is none. */
    public record Ended(
            String node, @Nullable Integer exit, @Nullable String error) {
        public boolean passed() {
            return exit != null && exit == 0;
        }
    }

    public static RunItem of(Begun begun) {
        return new RunItem(begun, null, null, null);
    }

    public static RunItem of(Output output) {
        return new RunItem(null, output, null, null);
    }

    public static RunItem of(Fed fed) {
        return new RunItem(null, null, fed, null);
    }

    public static RunItem of(Ended ended) {
        return new RunItem(null, null, null, ended);
    }
}
