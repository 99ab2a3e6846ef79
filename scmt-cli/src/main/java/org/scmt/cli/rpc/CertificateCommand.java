package org.scmt.cli.rpc;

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
            "Print the fingerprint of the daemon's TLS certificate.",
            "On another machine, set SCMT_CERTIFICATE to it, with SCMT_HOST and SCMT_TOKEN."
        },
        footer = "%nExample:%n  scmt certificate")
public final class CertificateCommand implements Subcommand {
    @Override
    public int run(Context context) throws IOException {
        Path fingerprint = context.layout().fingerprint();
        if (!Files.exists(fingerprint)) {
            throw Refusal.badInput("There is none yet. On the master, set remote.address in /etc/scmt/scmt.yaml.");
        }
        context.screen().out().print(Files.readString(fingerprint));
        return Exit.DONE;
    }
}
