package org.scmt.cli.nodes;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Print the master's public key.",
            "A board that carries it for a user in credentials.yaml needs no password."
        },
        footer = "%nExample:%n  scmt key >> /media/me/rootfs/home/pi/.ssh/authorized_keys")
public final class KeyCommand implements Subcommand {
    @Override
    public int run(Context context) throws IOException {
        // Read from the file, since cards are flashed before the daemon first runs.
        Path key = context.layout().publicKey();
        if (!Files.exists(key)) {
            throw Refusal.failed(key + " is missing. Make it with: sudo dpkg-reconfigure scmt");
        }
        context.screen().out().print(Files.readString(key));
        return Exit.DONE;
    }
}
