package org.scmt.cli.master;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
        description = "Install the system's packages on every node, present and future.",
        footer = "%nExample:%n  scmt install-package tmux jq --on @left")
public final class InstallPackageCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "NAME", description = "As apt or dnf names it.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--on",
            paramLabel = "NODES",
            description = "Only on these nodes; it is removed from others. @all ends the limit.")
    @Nullable
    String on;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(PluginCalls.INSTALL_PACKAGE, new PluginCalls.Packages(names, on), context.screen()::tell);
        int status = waiting.follow(context, null, List.of(PluginCalls.DECLARED));
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("Installed " + String.join(", ", names) + ".");
        }
        return status;
    }
}
