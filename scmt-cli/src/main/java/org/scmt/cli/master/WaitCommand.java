package org.scmt.cli.master;

import java.util.List;
import org.scmt.api.base.Text;
import org.scmt.api.master.StepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Wait until there are enough members and no step is left to run.",
            "It does not wait for failed steps, or for pending steps of a node that is down."
        },
        footer = "%nExample:%n  scmt wait --nodes 3 --timeout 300")
public final class WaitCommand implements Subcommand {
    @Option(names = "--nodes", paramLabel = "N", description = "Wait for at least N members.")
    int members;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "Give up after this long, with exit status 1.")
    int timeout;

    @Override
    public int run(Context context) {
        if (members > 0) {
            context.screen().tell("Waiting for " + Text.count(members, "member") + ".");
        }
        WaitOption.watch(context, new StepCalls.Watch(null, List.of(), members, timeout));
        return Exit.DONE;
    }
}
