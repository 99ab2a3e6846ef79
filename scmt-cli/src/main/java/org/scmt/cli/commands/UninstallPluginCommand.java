package org.scmt.cli.commands;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Take plugins off the master and the nodes. A node that is down follows when it returns.",
        footer = "%nExample:%n  scmt uninstall-plugin munin")
final class UninstallPluginCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "PLUGIN", description = "See: scmt plugins")
    List<String> names = new ArrayList<>();

    @Option(names = "--purge", description = "Also delete the plugins' data and settings.")
    boolean purge;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(Actions.UNINSTALL_PLUGIN, new Actions.Uninstall(names, purge), context.screen()::tell);
        int status = waiting.follow(context, null, names);
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("Uninstalled " + String.join(", ", names) + ".");
        }
        return status;
    }
}
