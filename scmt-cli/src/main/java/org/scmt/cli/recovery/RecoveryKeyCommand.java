package org.scmt.cli.recovery;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import org.scmt.api.base.Layout;
import org.scmt.api.base.RecoveryKey;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;

@Command(
        description = {
            "Print the recovery key. Only root on the master can.",
            "With it, a new master gets the cluster back from the nodes."
        },
        footer = "%nExample:%n  sudo scmt recovery-key")
public final class RecoveryKeyCommand implements Subcommand {
    public static final String ADVICE = "Write it down, and keep it secret and away from the master. "
            + "If the master is lost, it brings the cluster back.";

    private static final String BE_ROOT =
            "Only root on the master can see the recovery key. Run this there with sudo, and without SCMT_HOST.";

    @Override
    public int run(Context context) throws IOException {
        if (context.isRemote()) {
            throw Refusal.badInput(BE_ROOT);
        }
        context.screen().out().println(stored(context.layout()).text());
        context.screen().flush();
        context.screen().tell(ADVICE);
        return Exit.DONE;
    }

    /** From the file, so that it needs no daemon. */
    public static RecoveryKey stored(Layout layout) throws IOException {
        try {
            return RecoveryKey.parse(Files.readString(layout.recoveryKey()));
        } catch (AccessDeniedException e) {
            throw Refusal.badInput(BE_ROOT);
        } catch (NoSuchFileException e) {
            throw Refusal.badInput("This machine has no recovery key. It gets one with: sudo scmt init");
        }
    }
}
