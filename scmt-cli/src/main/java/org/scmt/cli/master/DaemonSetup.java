package org.scmt.cli.master;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** The part of init, restore and standby that runs before the daemon is started. */
public record DaemonSetup(Layout layout) {
    private static final int REFUSED = 78;

    public static DaemonSetup here(Context context, String command) {
        if (context.isRemote() || !Files.isWritable(context.layout().etc())) {
            throw Refusal.badInput(
                    command + " sets up this machine. Run it on the master with sudo, and without SCMT_HOST.");
        }
        return new DaemonSetup(context.layout());
    }

    /** Writes the setting, and reverts it if the daemon would not start with it. */
    void nameInterface(String name, boolean hasDefaultRoute, boolean forced) throws IOException {
        Path file = layout.etc().resolve("conf.d/00-init.yaml");
        byte[] before = Files.exists(file) ? Files.readAllBytes(file) : null;
        Files.createDirectories(layout.etc().resolve("conf.d"));
        Files.writeString(
                file,
                "# Written by 'scmt init'.\ncluster:\n  interface: " + Json.write(name) + "\n"
                        + (forced ? "  allow-default-route: true\n" : ""));

        Program.Outcome check = Program.run(
                layout.share().resolve("bin/scmtd").toString(),
                hasDefaultRoute ? "--check-default-route" : "--check",
                name);
        if (check.exit() != 0) {
            if (before == null) {
                Files.delete(file);
            } else {
                Files.write(file, before);
            }
            throw Refusal.badInput("Nothing was changed.\n" + check.output());
        }
    }

    public void start() throws IOException {
        for (String verb : List.of("enable", "restart")) {
            Program.Outcome outcome = Program.run("systemctl", verb, "scmtd.service");
            if (outcome.exit() != 0) {
                String log = Program.run("journalctl", "--unit=scmtd", "--lines=10", "--output=cat")
                        .output();
                throw Refusal.failed("Could not " + verb + " scmtd.\n" + outcome.output() + "\n" + log);
            }
        }
    }

    /** Returns what the admin should know. An empty interface is the backup's own. */
    public String restore(String what, String source, String port, boolean force, String input) throws IOException {
        Program.Outcome outcome = Program.run(
                List.of(
                        layout.share().resolve("bin/scmtd").toString(),
                        "--restore",
                        what,
                        source,
                        port,
                        Boolean.toString(force)),
                input,
                Duration.ofDays(30));
        if (outcome.exit() != 0) {
            throw outcome.exit() == REFUSED
                    ? Refusal.badInput("Nothing was changed. " + outcome.output())
                    : Refusal.failed(outcome.output());
        }
        return outcome.output();
    }

    /** Returns the exit status. The daemon's program prints its own progress, as its steps take minutes. */
    public int join(Path invitation, String port) throws IOException {
        int exit = new ProcessBuilder(
                        layout.share().resolve("bin/scmtd").toString(), "--join", invitation.toString(), port)
                .inheritIO()
                .start()
                .onExit()
                .join()
                .exitValue();
        return exit == REFUSED ? Exit.USAGE : Exit.of(exit == 0);
    }
}
