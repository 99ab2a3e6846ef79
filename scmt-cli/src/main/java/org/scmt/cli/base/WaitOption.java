package org.scmt.cli.base;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scmt.api.master.Progress;
import org.scmt.api.master.StepCalls;
import org.scmt.cli.base.output.HostGrouping;
import org.scmt.cli.base.output.ProgressDisplay;
import org.scmt.invoked.Action;
import picocli.CommandLine.Option;

/** The option of every command that triggers steps. */
public final class WaitOption {
    public static final List<String> MEMBERSHIP =
            List.of("master.nodes", "master.newnode", "master.removenode", "master.members", "device.members");

    @Option(names = "--no-wait", description = "Return at once. The work goes on, as it does after Ctrl-C.")
    public boolean skipped;

    /** Shows progress until the work ends, and returns the exit status. */
    public int follow(Context context, @Nullable String nodes, List<String> plugins) {
        return follow(context, new StepCalls.Watch(nodes, plugins, 0, 0));
    }

    /** Follows only the steps of these events, so that an unrelated old failure does not fail this command. */
    public int followEvents(Context context, List<String> events) {
        return follow(context, new StepCalls.Watch(null, List.of(), 0, 0, events));
    }

    private int follow(Context context, StepCalls.Watch watch) {
        if (skipped) {
            context.screen().tell("The work goes on in the background. Follow it with: scmt wait");
            return Exit.DONE;
        }
        return Exit.of(watch(context, watch));
    }

    public <A extends Record> int followUpkeep(Context context, Action<A, Progress> action, A request) {
        HostGrouping<String> outcomes = new HostGrouping<>();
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
    public static boolean watch(Context context, StepCalls.Watch watch) {
        return show(context, StepCalls.WATCH, watch, host -> {});
    }

    public static <A extends Record> boolean show(
            Context context, Action<A, Progress> action, A request, Consumer<Progress> also) {
        try (ProgressDisplay display = new ProgressDisplay(context.screen())) {
            context.call(action, request, also.andThen(display::update));
            return !display.anyFailed();
        }
    }
}
