package org.scmt.cli.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.scmt.api.Text;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make this machine the master that a backup describes, and start it. It needs no init.",
            "The database is the one that this machine's own settings name, or else the embedded one."
        },
        footer = "%nExample:%n  scmt restore /media/stick/cluster.tar.gz")
final class RestoreCommand implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "From scmt backup, or a daily one.")
    Path file = Path.of("");

    @Option(
            names = "--interface",
            paramLabel = "IF",
            description = "The interface that leads to the boards, if it has another name here.")
    String port = "";

    @Option(names = "--force", description = "Replace the cluster that this master has. It is backed up first.")
    boolean force;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        DaemonSetup setup = DaemonSetup.here(context, "restore");
        if (!Files.isRegularFile(file)) {
            throw Refusal.badInput("There is no file " + Text.line(file.toString(), 200) + ".");
        }
        context.screen().tell("Checking the backup.");

        context.screen().tell(setup.restore(file, port, force));
        setup.start();
        int status = waiting.follow(context, "master", List.of());
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("The master is ready. See the boards return with: scmt nodes");
        }
        return status;
    }
}
