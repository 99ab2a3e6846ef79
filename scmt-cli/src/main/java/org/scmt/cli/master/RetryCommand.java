package org.scmt.cli.master;

import java.util.List;
import org.scmt.api.master.StepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Retry failed steps and refused logins now.",
        footer = "%nExamples:%n  scmt retry node-2%n  scmt retry master --all-steps")
public final class RetryCommand implements Subcommand {
    @Parameters(paramLabel = "NODES", description = "A node set, MACs, or master.")
    String nodes;

    @Option(names = "--all-steps", description = "Also run the steps that passed.")
    boolean allSteps;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(StepCalls.RETRY, new StepCalls.Retry(nodes, allSteps), context.screen()::tell);
        return waiting.follow(context, nodes, List.of());
    }
}
