package org.scmt.cli.master;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.StepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.recovery.RecoveryKeyCommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Make this machine the master of the boards behind one interface.",
            "With no interface, list the candidates."
        },
        footer = "%nExample:%n  scmt init --interface eth1 --plugin openmpi")
public final class InitCommand implements Subcommand {
    @Option(names = "--interface", paramLabel = "IF", description = "The interface that leads to the boards' switch.")
    @Nullable
    String name;

    @Option(names = "--plugin", paramLabel = "PLUGIN", description = "Also install this plugin.")
    List<String> plugins = new ArrayList<>();

    @Option(
            names = "--force",
            description = "Accept the interface with the default route. Its whole network gets our DHCP server.")
    boolean force;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        if (context.isRemote()) {
            throw Refusal.badInput("init sets up this machine. Unset SCMT_HOST, or run it on the master.");
        }
        NetworkPort port = NetworkPort.choose(context, name, "scmt init");
        DaemonSetup setup = new DaemonSetup(context.layout());
        setup.nameInterface(port.name(), port.hasDefaultRoute(), force);
        context.screen().tell("Starting scmtd on " + port.name() + ".");
        setup.start();

        context.call(StepCalls.RETRY, new StepCalls.Retry("master", false), unused -> {});
        int status = waiting.follow(context, "master", List.of());
        if (status == Exit.DONE && !plugins.isEmpty()) {
            context.call(
                    PluginCalls.INSTALL_PLUGIN,
                    new PluginCalls.Install(plugins, Map.of(), null, false),
                    context.screen()::tell);
            status = InstallPluginCommand.follow(context, plugins, waiting);
        }
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen()
                    .out()
                    .println("The master is ready. Plug in the boards, and watch them join with: scmt events -f");
        }
        adviseOnKey(context);
        return status;
    }

    /** The key itself goes to a terminal only, as other output may end in a log. */
    private static void adviseOnKey(Context context) throws IOException {
        Screen screen = context.screen();
        screen.flush();
        screen.tell(
                screen.live()
                        ? "\nYour recovery key is "
                                + RecoveryKeyCommand.stored(context.layout()).text() + "\n" + RecoveryKeyCommand.ADVICE
                                + "\nTo see it again: sudo scmt recovery-key"
                        : "Print your recovery key with: sudo scmt recovery-key\n" + RecoveryKeyCommand.ADVICE);
    }
}
