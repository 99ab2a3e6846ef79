package org.scmt.cli.commands;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Actions;
import org.scmt.api.Progress;
import org.scmt.cli.output.Alike;
import org.scmt.cli.output.ProgressDisplay;
import org.scmt.invoked.Action;
import picocli.CommandLine.Option;

/** The option of every command that sets off steps. */
final class WaitOption {
    static final List<String> MEMBERSHIP =
            List.of("master.nodes", "master.newnode", "master.removenode", "master.members", "device.members");

    @Option(names = "--no-wait", description = "Return at once. The work goes on, as it does after Ctrl-C.")
    boolean skipped;

    /** Shows the work to its end, and returns the exit status that it earned. */
    int follow(Context context, @Nullable String nodes, List<String> plugins) {
        return follow(context, new Actions.Watch(nodes, plugins, 0, 0));
    }

    /** Only the steps of some events, so that an old failure elsewhere is not held against this command. */
    int followEvents(Context context, List<String> events) {
        return follow(context, new Actions.Watch(null, List.of(), 0, 0, events));
    }

    private int follow(Context context, Actions.Watch watch) {
        if (skipped) {
            context.screen().tell("The work goes on in the background. Follow it with: scmt wait");
            return Exit.DONE;
        }
        return Exit.of(watch(context, watch));
    }

    <A extends Record> int followUpkeep(Context context, Action<A, Progress> action, A request) {
        Alike<String> outcomes = new Alike<>();
        boolean passed = show(context, action, request, host -> {
            if (host.state() == Progress.State.DONE) {
                outcomes.add(host.host(), String.valueOf(host.doing()));
            }
        });
        outcomes.forEach((nodes, outcome) -> context.screen().out().println(nodes + ": " + outcome));
        if (skipped) {
            context.screen().tell("The work goes on in the background. Follow it with: scmt events -f");
        }
        return Exit.of(passed);
    }

    /** Returns whether nothing failed. */
    static boolean watch(Context context, Actions.Watch watch) {
        return show(context, Actions.WATCH, watch, host -> {});
    }

    static <A extends Record> boolean show(
            Context context, Action<A, Progress> action, A request, Consumer<Progress> also) {
        try (ProgressDisplay display = new ProgressDisplay(context.screen())) {
            context.call(action, request, also.andThen(display::update));
            return !display.anyFailed();
        }
    }
}
