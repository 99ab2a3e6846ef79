package org.scmt.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.base.Text;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.master.DaemonSetup;
import org.scmt.cli.master.NetworkPort;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make this machine the master that a backup describes, and start it. It needs no init.",
            "The database is the one that this machine's own settings name, or else the embedded one.",
            "Files that are in /cluster already stay as they are."
        },
        footer = "%nExamples:%n  scmt restore /media/disk/cluster.tar.gz%n  scmt restore --from-nodes --interface eth1")
public final class RestoreCommand implements Subcommand {
    private static final int MAX_KEY_BYTES = 1024;

    @Parameters(paramLabel = "FILE", arity = "0..1", description = "From scmt backup, or a daily one.")
    @Nullable
    Path file;

    @Option(
            names = "--from-nodes",
            description = "Take the backup that the nodes keep. It asks for the recovery key, or reads standard input.")
    boolean fromNodes;

    @Option(names = "--copy", paramLabel = "NAME", description = "With --from-nodes: that copy, and not the newest.")
    String copy = "";

    @Option(
            names = "--interface",
            paramLabel = "IF",
            description = "The interface that leads to the boards. With FILE, only if it has another name here.")
    @Nullable
    String port;

    @Option(names = "--force", description = "Replace the cluster that this master has. It is backed up first.")
    boolean force;

    @Option(names = "--no-user-files", description = "Leave /cluster as it is.")
    boolean noUserFiles;

    @Option(names = "--only-user-files", description = "Bring back what /cluster lacks, and change nothing else.")
    boolean onlyUserFiles;

    @Option(
            names = "--only-plugin-data",
            description = "Bring back the plugins' data that this master lacks, and change nothing else.")
    boolean onlyPluginData;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        DaemonSetup setup = DaemonSetup.here(context, "restore");
        if (fromNodes == (file != null) || (!fromNodes && !copy.isEmpty())) {
            throw Refusal.badInput("Name a backup's FILE, or else use --from-nodes. --copy goes only with that.");
        }
        if (onlyUserFiles && (fromNodes || noUserFiles)) {
            throw Refusal.badInput("--only-user-files needs a FILE, and does not go with --no-user-files.");
        }
        if (onlyPluginData && (fromNodes || onlyUserFiles)) {
            throw Refusal.badInput("--only-plugin-data needs a FILE, and does not go with --only-user-files.");
        }
        context.screen().tell(file == null ? restoreFromNodes(context, setup) : restoreFrom(file, context, setup));
        if (onlyUserFiles || onlyPluginData) {
            return Exit.DONE;
        }
        setup.start();
        int status = waiting.follow(context, "master", List.of());
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen().out().println("The master is ready. See the boards return with: scmt nodes");
        }
        return status;
    }

    private String restoreFrom(Path backup, Context context, DaemonSetup setup) throws IOException {
        if (!Files.isRegularFile(backup)) {
            throw Refusal.badInput("There is no file " + Text.line(backup.toString(), 200) + ".");
        }
        context.screen().tell("Checking and unpacking the backup.");
        return setup.restore(part(), backup.toString(), Objects.requireNonNullElse(port, ""), force, "");
    }

    private String part() {
        if (onlyUserFiles || onlyPluginData) {
            return onlyUserFiles ? "only-user-files" : "only-plugin-data";
        }
        return noUserFiles ? "no-user-files" : "all";
    }

    private String restoreFromNodes(Context context, DaemonSetup setup) throws IOException {
        String cable =
                NetworkPort.choose(context, port, "scmt restore --from-nodes").name();
        RecoveryKey key = askForKey(context);
        context.screen().tell("Asking the boards on " + cable + " for their backups.");
        return setup.restore("from-nodes", copy, cable, force, key.text());
    }

    /** With no answer it is the key that this master has, as after a purge. */
    private static RecoveryKey askForKey(Context context) throws IOException {
        Screen screen = context.screen();
        boolean hasOwn = Files.exists(context.layout().recoveryKey());
        String typed;
        if (screen.is(Screen.Trait.PIPED_IN)) {
            // Unbuffered, Java 17 would seek in the pipe.
            typed = new String(new BufferedInputStream(screen.in()).readNBytes(MAX_KEY_BYTES), UTF_8);
        } else {
            screen.err().print(hasOwn ? "Recovery key (Enter for the one on this master): " : "Recovery key: ");
            screen.err().flush();
            typed = Objects.requireNonNullElse(
                    new BufferedReader(new InputStreamReader(screen.in(), UTF_8)).readLine(), "");
        }
        return typed.isBlank() && hasOwn ? RecoveryKeyCommand.stored(context.layout()) : RecoveryKey.parse(typed);
    }
}
