package org.scmt.cli.master;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.scmt.api.master.PluginCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Remove plugins from the master and the nodes. A node that is down is updated when it returns.",
        footer = "%nExample:%n  scmt uninstall-plugin munin")
public final class UninstallPluginCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PLUGIN", description = "See: scmt plugins")
    List<String> names = new ArrayList<>();

    @Option(names = "--purge", description = "Also delete the plugins' data and settings.")
    boolean purge;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask, even if it ends jobs.")
    boolean yes;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        PluginCalls.Losses losses = context.list(PluginCalls.PLAN_UNINSTALL, new PluginCalls.Plugins(names))
                .get(0);
        losses.data().forEach(context.screen()::tell);
        boolean endsJobs = !losses.jobs().isEmpty();
        if (endsJobs) {
            context.screen().tell(losses.endsJobs());
            if (!yes && !context.screen().confirm("Uninstall " + String.join(", ", names) + "?")) {
                return Exit.USAGE;
            }
        }
        context.call(
                PluginCalls.UNINSTALL_PLUGIN,
                new PluginCalls.Uninstall(names, purge, yes || endsJobs),
                context.screen()::tell);
        int status = waiting.follow(context, null, names);
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("Uninstalled " + String.join(", ", names) + ".");
        }
        return status;
    }
}
