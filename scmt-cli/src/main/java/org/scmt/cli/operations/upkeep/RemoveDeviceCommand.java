package org.scmt.cli.operations.upkeep;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.master.Progress;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.ProgressDisplay;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Take boards out of the cluster, and free their names and addresses.",
            "Once its jobs have ended, each loses its plugins, users, keys and the mount of /cluster.",
            "Their MACs are ignored from then on, until you approve them."
        },
        footer = "%nExample:%n  scmt remove-device node-3")
public final class RemoveDeviceCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "NODES|MAC", description = "A node set, or MACs.")
    List<String> nodes = new ArrayList<>();

    @Option(names = "--now", description = "Do not wait for running jobs, and go on if an uninstall step fails.")
    boolean now;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        return remove(context, new UpkeepCalls.Remove(String.join(" ", nodes), now, waiting.skipped))
                ? waiting.follow(context, "master", List.of())
                : Exit.FAILED;
    }

    /** Shows the progress, and returns whether nothing failed. */
    public static boolean remove(Context context, UpkeepCalls.Remove request) {
        List<String> results = new ArrayList<>();
        boolean failed;
        try (ProgressDisplay display = new ProgressDisplay(context.screen())) {

            context.call(UpkeepCalls.REMOVE_DEVICE, request, line -> {
                Progress node = line.progress();
                boolean done = node == null || node.state() == Progress.State.DONE;
                if (done) {
                    results.add(line.message());
                }
                if (node != null) {
                    display.update(done ? new Progress(node.host(), Progress.State.GONE, 0, 0, null, List.of()) : node);
                }
            });
            failed = display.anyFailed();
        }
        results.forEach(context.screen().out()::println);
        context.screen().flush();
        return !failed;
    }
}
