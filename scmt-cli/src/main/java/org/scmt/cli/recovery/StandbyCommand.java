package org.scmt.cli.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.api.recovery.StandbyCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.PrivateFile;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.master.DaemonSetup;
import org.scmt.cli.master.NetworkPort;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Keep a second master, which takes over when this one fails.",
            "invite writes a file on the master, and join reads it on the second machine.",
            "switch swaps their roles, and end removes the standby."
        },
        footer =
                "%nExamples:%n  scmt standby invite invitation%n  scmt standby join invitation --interface eth1%n  scmt standby")
public final class StandbyCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "list|invite|join|switch|end", description = "Default: list.")
    String verb = "list";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FILE",
            description = "The invitation. It gives access to the whole cluster.")
    @Nullable
    Path file;

    @Option(
            names = "--interface",
            paramLabel = "IF",
            description = "For join: the interface that leads to the boards' switch.")
    @Nullable
    String port;

    @Option(names = "--force", description = "For end: go on alone, although the other master cannot be asked.")
    boolean force;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) throws IOException {
        if (file == null && verb.equals("list")) {
            return json.print(
                    context, context.list(StandbyCalls.MASTERS, new Arguments.Nothing()), StandbyCommand::print);
        }
        if (file == null && verb.equals("switch")) {
            context.call(StandbyCalls.SWITCH, new Arguments.Nothing(), context.screen()::result);
            return Exit.DONE;
        }
        if (file == null && verb.equals("end")) {
            return end(context, DaemonSetup.here(context, "standby end"));
        }
        if (file != null && verb.equals("invite")) {
            return invite(context, DaemonSetup.here(context, "standby invite"), file);
        }
        if (file != null && verb.equals("join")) {
            return join(context, DaemonSetup.here(context, "standby join"), file);
        }
        throw Refusal.badInput(
                "Use one of: scmt standby [list|switch|end], scmt standby invite FILE, scmt standby join FILE --interface IF");
    }

    private static int invite(Context context, DaemonSetup setup, Path file) throws IOException {
        List<StandbyCalls.Invited> invited = new ArrayList<>();
        context.screen().tell("Preparing the pair's database. The first time, that can take a few minutes.");
        PrivateFile.write(file, out -> {
            invited.addAll(context.list(StandbyCalls.INVITE, new Arguments.Nothing()));
            out.write(invited.get(0).text().getBytes(UTF_8));
        });
        int status = invited.get(0).restart() ? restart(context, setup) : Exit.DONE;
        context.screen()
                .out()
                .println("Copy " + file + " to the second master, run this there, and delete both copies:\n"
                        + "  sudo scmt standby join " + file.getFileName() + " --interface IF");
        return status;
    }

    private int join(Context context, DaemonSetup setup, Path file) throws IOException {
        NetworkPort chosen = NetworkPort.choose(context, port, "scmt standby join FILE");
        int status = setup.join(file, chosen.name());
        if (status == Exit.DONE) {
            setup.start();
            context.screen().out().println("This master is the standby. See: scmt standby");
        }
        return status;
    }

    private int end(Context context, DaemonSetup setup) throws IOException {
        List<Note> notes = context.list(force ? StandbyCalls.END_BY_FORCE : StandbyCalls.END, new Arguments.Nothing());
        int status = restart(context, setup);
        notes.forEach(context.screen()::result);
        return status;
    }

    private static int restart(Context context, DaemonSetup setup) throws IOException {
        context.close();
        context.screen().tell("Restarting scmtd.");
        setup.start();
        return new WaitOption().follow(context, "master", List.of());
    }

    private static void print(List<StandbyCalls.MasterInfo> masters, PrintWriter out) {
        if (masters.isEmpty()) {
            out.println("This master is alone. To give it a standby, see: scmt standby --help");
            return;
        }
        Table table = new Table("MASTER", "ADDRESS", "STATE", "CABLE", "NOTE");
        masters.forEach(master -> table.add(
                master.name(),
                master.address(),
                master.state(),
                master.cabled() ? "yes" : "no",
                master.answering() ? "this one" : ""));
        table.print(out);
    }
}
