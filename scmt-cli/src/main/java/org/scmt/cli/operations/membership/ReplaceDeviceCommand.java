package org.scmt.cli.operations.membership;

import java.util.List;
import org.scmt.api.base.Arguments;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Give a node's name, address and plugins to another board.",
            "Switch the old board off first. It is ignored from then on."
        },
        footer = "%nExample:%n  scmt replace-device node-3 00:1e:06:30:0a:09")
public final class ReplaceDeviceCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "NODE", description = "The node whose board is gone.")
    String node;

    @Parameters(index = "1", paramLabel = "MAC", description = "The new board, or its name if it has joined already.")
    String board;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(
                MembershipCalls.REPLACE_DEVICE, new MembershipCalls.Replace(node, board), context.screen()::result);
        // Do not wait for a board that is not plugged in yet.
        boolean here = !context.list(MembershipCalls.NODES, new Arguments.Filter(node, null))
                .get(0)
                .health()
                .isSilent();
        return waiting.follow(context, here ? node + ",master" : "master", List.of());
    }
}
