package org.scmt.cli.nodes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Prepare a newly flashed card to join, with the master's key and no password.",
            "It knows Raspberry Pi OS, Ubuntu and Armbian."
        },
        footer = "%nExample:%n  scmt prepare-card /media/me/bootfs")
public final class PrepareCardCommand implements Subcommand {
    @Parameters(
            paramLabel = "BOOT-DIR",
            description = "Where the card's boot partition is mounted. For Armbian, its root partition.")
    Path directory;

    @Option(
            names = "--key",
            paramLabel = "FILE",
            description = "What 'scmt key' prints, if this machine is not the master.")
    @Nullable
    Path key;

    @Override
    public int run(Context context) throws IOException {
        Layout layout = context.layout();
        Path keyFile = key != null ? key : layout.publicKey();
        if (!Files.isDirectory(directory) || !Files.isRegularFile(keyFile)) {
            throw Refusal.badInput(
                    Files.isDirectory(directory)
                            ? "There is no file " + keyFile + "."
                            : directory + " is not a directory. Mount the card, and name its boot partition.");
        }
        Program.Outcome outcome = Program.run(
                "bash",
                layout.share().resolve("cards/prepare.sh").toString(),
                directory.toAbsolutePath().toString(),
                keyFile.toString());
        if (outcome.exit() != 0) {
            throw outcome.exit() == Exit.USAGE ? Refusal.badInput(outcome.output()) : Refusal.failed(outcome.output());
        }
        context.screen().out().println(outcome.output());
        if (key == null && !Files.exists(layout.adminToken())) {
            context.screen()
                    .out()
                    .println(
                            "The card has this machine's key, and this machine is not a master yet. If another one is the master, run this again with --key.");
        }
        return Exit.DONE;
    }
}
