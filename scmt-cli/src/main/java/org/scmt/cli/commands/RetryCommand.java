package org.scmt.cli.commands;

import java.util.List;
import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Try failed steps and refused logins again, now.",
        footer = "%nExamples:%n  scmt retry node-2%n  scmt retry master --all-steps")
final class RetryCommand implements Subcommand {
    @Parameters(paramLabel = "NODES", description = "A node set, MACs, or master.")
    String nodes;

    @Option(names = "--all-steps", description = "Also run the steps that passed.")
    boolean allSteps;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(Actions.RETRY, new Actions.Retry(nodes, allSteps), context.screen()::tell);
        return waiting.follow(context, nodes, List.of());
    }
}
