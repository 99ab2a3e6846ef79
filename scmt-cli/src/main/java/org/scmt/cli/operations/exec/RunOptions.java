package org.scmt.cli.operations.exec;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.operations.ExecCalls;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Option;

/** Where and how exec, copy and fetch work. The short options are clush's. */
final class RunOptions {
    @Option(
            names = {"-w", "--nodes"},
            paramLabel = "NODES",
            description = "Work on these. Default: all members.")
    List<String> nodes = new ArrayList<>();

    @Option(
            names = {"-x", "--except"},
            paramLabel = "NODES",
            description = "Leave these out.")
    List<String> except = new ArrayList<>();

    @Option(
            names = {"-a", "--all"},
            description = "Work on all nodes, members or not.")
    boolean all;

    @Option(
            names = {"-g", "--group"},
            paramLabel = "GROUP",
            description = "Work on this group.")
    List<String> groups = new ArrayList<>();

    @Option(
            names = {"-f", "--fanout"},
            paramLabel = "N",
            description = "At most N nodes at once. Default: 64.")
    int fanOut;

    @Option(
            names = {"-u", "--timeout"},
            paramLabel = "SECONDS",
            description = "Stop the work on a node after this long.")
    int timeLimit;

    @Option(
            names = {"-l", "--user"},
            paramLabel = "USER",
            description = "Work as this account. Default: root, or your own with a user's token.")
    @Nullable
    String user;

    ExecCalls.Run request(List<String> words, boolean input) {
        return request(words, input, 0, false);
    }

    ExecCalls.Run request(List<String> words, boolean input, long inputBytes, boolean merge) {
        List<String> sets = new ArrayList<>(nodes);
        for (String names : groups) {
            sets.add(("," + names).replaceAll(",@?(?![^\\[]*])", ",@").substring(1));
        }
        if (all) {
            sets.add("@all");
        }
        return new ExecCalls.Run(
                union(sets), union(except), user, fanOut, timeLimit, input, words, inputBytes, merge, true);
    }

    /** Operators apply from left to right, so only the first of several sets may contain any. */
    private static @Nullable String union(List<String> sets) {
        for (int later = 1; later < sets.size(); later++) {
            if (sets.get(later).matches(".*[!&^].*")) {
                throw Refusal.badInput("Of several sets only the first may use ! & or ^. Write them as one set.");
            }
        }
        return sets.isEmpty() ? null : String.join(",", sets);
    }
}
