package org.scmt.cli.operations.upkeep;

import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Give a node another id, and with it another name and address.",
            "If a node has that id, the two swap. Groups and plugins stay with each board."
        },
        footer = "%nExample:%n  scmt renumber node-17 3")
public final class RenumberCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = "Its name now.")
    String node;

    @Parameters(index = "1", paramLabel = "ID", description = "The number in its new name.")
    int id;

    @Mixin
    NowOption now = new NowOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        int status = waiting.followUpkeep(
                context, UpkeepCalls.RENUMBER, new UpkeepCalls.Renumber(node, id, now.wanted, waiting.skipped));
        return status == Exit.DONE && !waiting.skipped ? waiting.followEvents(context, WaitOption.MEMBERSHIP) : status;
    }
}
