package org.scmt.cli.operations.netboot;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Let nodes that have a card boot from the network, or no longer.",
            "enable gives each a root, and sets a Raspberry Pi's boot order. disable deletes the root."
        },
        footer = "%nExample:%n  scmt netboot enable node-[1-4]")
public final class NetbootCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "enable|disable", description = "What to do.")
    String verb = "";

    @Parameters(index = "1..*", arity = "1..*", paramLabel = "NODES", description = "A node set.")
    List<String> nodes = new ArrayList<>();

    @Option(names = "--image", paramLabel = "NAME", description = "The image to boot. Default: the default one.")
    @Nullable
    String image;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before deleting roots.")
    boolean yes;

    @Override
    public int run(Context context) throws IOException {
        String set = String.join(" ", nodes);
        if (verb.equals("enable")) {
            WaitOption waiting = new WaitOption();
            int status = waiting.followUpkeep(context, NetbootCalls.ENABLE, new NetbootCalls.Enable(set, image));
            return Math.max(status, ImageCommand.awaitServices(context));
        }
        if (!verb.equals("disable")) {
            throw Refusal.badInput("Use one of: scmt netboot enable NODES, scmt netboot disable NODES");
        }
        if (!yes && !context.screen().confirm("Delete the roots of " + set + ", with all their files?")) {
            return Exit.USAGE;
        }
        context.call(NetbootCalls.DISABLE, new Arguments.Chosen(set), context.screen()::result);
        return ImageCommand.awaitServices(context);
    }
}
