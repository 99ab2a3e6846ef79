package org.scmt.cli.operations.membership;

import org.scmt.api.base.Arguments;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.NodesParameter;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Take nodes out of the members, so that they get no new work.",
            "They stay on and set up, and exec -w still reaches them."
        },
        footer = "%nExample:%n  scmt drain node-3")
public final class DrainCommand implements Subcommand {
    @Mixin
    NodesParameter nodes = new NodesParameter();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(MembershipCalls.DRAIN, new Arguments.Chosen(nodes.set()), context.screen()::result);
        return waiting.followEvents(context, WaitOption.MEMBERSHIP);
    }
}
