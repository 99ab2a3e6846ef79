package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.scmt.api.operations.ExecCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.OptionsFirst;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Run a command on many nodes at once, and print each line after its node's name.",
            "Standard input goes to every node. Ctrl-C ends the command on all of them."
        },
        footer = "%nExamples:%n  scmt exec -- uptime%n  scmt exec -w node-[1-4] -b -- 'dpkg -l | wc -l'",
        modelTransformer = OptionsFirst.class)
public final class ExecCommand implements Subcommand {
    @Parameters(
            arity = "1..*",
            paramLabel = "COMMAND",
            description = "One word is a line for Bash. Several are a program and its arguments.")
    List<String> command = new ArrayList<>();

    @Mixin
    RunOptions options = new RunOptions();

    @Option(
            names = {"-b", "--gather"},
            description = "Wait for the end, and print equal outputs once.")
    boolean gather;

    @Option(names = "--diff", description = "Print how outputs differ from the most common one.")
    boolean diff;

    @Option(
            names = {"-N", "--no-names"},
            description = "Put no name before the lines.")
    boolean unlabelled;

    @Option(
            names = {"-n", "--nostdin"},
            description = "Leave standard input unread, as in a loop that reads it.")
    boolean noInput;

    @Mixin
    JsonOption json = new JsonOption();

    /** Parses exec [-b] [-w NODES] -- COMMAND without Picocli, which takes longer to start than the command. */
    public static Optional<Subcommand> ifPlain(List<String> arguments) {
        int end = arguments.indexOf("--");
        if (end < 1 || end == arguments.size() - 1 || !arguments.get(0).equals("exec")) {
            return Optional.empty();
        }
        ExecCommand exec = new ExecCommand();
        exec.command = arguments.subList(end + 1, arguments.size());
        for (int at = 1; at < end; at++) {
            if (arguments.get(at).equals("-b")) {
                exec.gather = true;
            } else if (arguments.get(at).equals("-w") && !arguments.get(at + 1).startsWith("-")) {
                exec.options.nodes.add(arguments.get(++at));
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(exec);
    }

    @Override
    public int run(Context context) throws IOException {
        Screen screen = context.screen();
        if (json.wanted && (gather || diff)) {
            throw Refusal.badInput("--json gives each node's own output, so it goes with neither -b nor --diff.");
        }
        RemoteRun.Listener listener = json.wanted
                ? new JsonResults(screen)
                : gather || diff ? new GroupedOutput(screen, diff) : new PrefixedLines(screen, !unlabelled);
        ExecCalls.Run request = options.request(
                command, screen.is(Screen.Trait.PIPED_IN) && !noInput, 0, json.wanted || gather || diff);
        return Exit.of(new RemoteRun(context.connection(), screen)
                .perform(ExecCalls.EXEC, request, input -> pass(screen.in(), input), listener));
    }

    /** Copies in large pieces, because transferTo would send a request for every 8 KiB. */
    private static void pass(InputStream from, OutputStream to) throws IOException {
        byte[] piece = new byte[Upload.MAX_PIECE];
        for (int count = from.read(piece); count >= 0; count = from.read(piece)) {
            to.write(piece, 0, count);
        }
    }
}
