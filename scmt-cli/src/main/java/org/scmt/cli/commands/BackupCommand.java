package org.scmt.cli.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.Actions;
import org.scmt.api.Sizes;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Write the database, keys, tokens, settings and your own steps to one file, while the cluster runs.",
            "The file opens every node, so only you can read it. /cluster is not in it."
        },
        footer = "%nExample:%n  scmt backup /media/stick/cluster.tar.gz")
final class BackupCommand implements Subcommand {
    @Parameters(paramLabel = "FILE", description = "It is replaced only by a whole backup.")
    Path file = Path.of("");

    @Override
    public int run(Context context) throws IOException {
        PrivateFile.write(file, out -> context.pour(Actions.BACKUP, new Actions.Nothing(), out));
        context.screen()
                .out()
                .println("Wrote " + file + ", " + Sizes.of((double) Files.size(file))
                        + ". Keep it off the master, and safe: it opens every node.");
        return Exit.DONE;
    }
}
