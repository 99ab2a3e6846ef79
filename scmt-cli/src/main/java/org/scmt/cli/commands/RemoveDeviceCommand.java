package org.scmt.cli.commands;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Take boards out of the cluster, and free their names and addresses.",
            "Their MACs are ignored from then on, until you approve them."
        },
        footer = "%nExample:%n  scmt remove-device node-3")
final class RemoveDeviceCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "NODES|MAC", description = "A node set, or MACs.")
    List<String> nodes = new ArrayList<>();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(Actions.REMOVE_DEVICE, new Actions.Remove(String.join(" ", nodes)), context.screen()::result);
        return waiting.follow(context, "master", List.of());
    }
}
