package org.scmt.cli.rpc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.rpc.LoginLink;
import org.scmt.api.rpc.TokenCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Protocol;
import picocli.CommandLine.Command;

@Command(
        description = "Print a link that logs a browser in to the dashboard, with the rights of your token.",
        footer = "%nExample:%n  scmt dashboard")
public final class DashboardCommand implements Subcommand {
    @Override
    public int run(Context context) throws IOException {
        LoginLink link =
                context.list(TokenCalls.LOGIN_LINK, new Arguments.Nothing()).get(0);
        String host = context.isRemote()
                ? context.connection().remoteHost()
                : Files.readString(Path.of("/proc/sys/kernel/hostname")).strip();
        String secure = "https://" + host + ":" + Protocol.WEB_TLS_PORT;
        context.screen()
                .result(new Note(
                        (context.isRemote() ? secure : "http://localhost:" + Protocol.WEB_PORT) + link.path()));
        context.screen().tell("\nThe link works once, within " + link.minutes() + " minutes.");
        if (!context.isRemote()) {
            String user = System.getenv().getOrDefault("SUDO_USER", System.getProperty("user.name"));
            context.screen()
                    .tell("To open it on a laptop, first run there:\n  ssh -N -L " + Protocol.WEB_PORT + ":localhost:"
                            + Protocol.WEB_PORT + " " + user + "@" + host);
            context.screen()
                    .tell(
                            link.secure()
                                    ? "Or put " + secure + " in place of the link's host."
                                    : "For a phone, set remote.address in /etc/scmt/scmt.yaml.");
        }
        return Exit.DONE;
    }
}
