package org.scmt.cli.operations.upkeep;

import java.io.IOException;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.NodesParameter;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description =
                "Shut nodes down once their jobs have ended, after asking. To cut their power too, use: scmt power off",
        footer = "%nExample:%n  scmt poweroff @all")
public final class PoweroffCommand implements Subcommand {
    @Mixin
    NodesParameter nodes = new NodesParameter();

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask.")
    boolean yes;

    @Mixin
    NowOption now = new NowOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        // Resolve to names now, so that a group cannot grow between the prompt and the confirmation.
        String names =
                NodeSets.fold(context.list(MembershipCalls.NODES, new Arguments.Filter(nodes.set(), null)).stream()
                        .map(NodeInfo::label)
                        .toList());
        if (!yes
                && !context.screen()
                        .confirm("Switch off " + names + "? They start again only when their power is cycled.")) {
            return Exit.USAGE;
        }
        return waiting.followUpkeep(
                context,
                UpkeepCalls.POWEROFF,
                new UpkeepCalls.Rollout(names, 0, 0, false, now.wanted, waiting.skipped));
    }
}
