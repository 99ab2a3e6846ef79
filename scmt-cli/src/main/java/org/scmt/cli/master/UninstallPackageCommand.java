package org.scmt.cli.master;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.master.PluginCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Undo install-package. A node keeps a package that it had before, or that something else needs.",
        footer = "%nExample:%n  scmt uninstall-package tmux")
public final class UninstallPackageCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "NAME", description = "See: scmt export")
    List<String> names = new ArrayList<>();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(PluginCalls.UNINSTALL_PACKAGE, new PluginCalls.Packages(names, null), context.screen()::tell);
        int status = waiting.follow(context, null, List.of(PluginCalls.DECLARED));
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("Uninstalled " + String.join(", ", names) + ".");
        }
        return status;
    }
}
