package org.scmt.cli.app;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scmt.api.base.FileNames;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.operations.exec.ExecCommand;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;

/** Finds the command and runs it. */
public final class Scmt {
    private Scmt() {}

    public static int run(Context context, String... arguments) {
        Failures failures = new Failures(context.screen());
        try (context) {
            return failures.afterOutput(perform(context, arguments));
        } catch (IOException | RuntimeException | Error e) {
            return failures.afterOutput(failures.report(e));
        }
    }

    private static int perform(Context context, String... arguments) throws IOException {
        for (String argument : arguments) {
            if (FileNames.isDamaged(argument)) {
                throw Refusal.badInput(
                        "An argument is not UTF-8. For a file with such a name, give its folder, or a quoted pattern if it is on a node.");
            }
        }
        if (arguments.length > 1 && arguments[0].equals("--complete")) {
            String[] words = Arrays.copyOfRange(arguments, 1, arguments.length);
            new Completion(context, parser(words).getCommandSpec())
                    .offers(List.of(words))
                    .forEach(context.screen().out()::println);
            return Exit.DONE;
        }
        new Thread(InvokedClient::warmUp).start();
        Optional<Subcommand> plain = ExecCommand.ifPlain(List.of(arguments));
        if (plain.isPresent()) {
            return plain.get().run(context);
        }

        CommandLine.ParseResult parsed = parser(arguments)
                .setOut(context.screen().out())
                .setColorScheme(CommandLine.Help.defaultColorScheme(
                        context.screen().is(Screen.Trait.COLOUR)
                                        && context.screen().isTerminal(false)
                                ? CommandLine.Help.Ansi.ON
                                : CommandLine.Help.Ansi.OFF))
                .parseArgs(arguments);
        if (CommandLine.printHelpIfRequested(parsed)) {
            return Exit.DONE;
        }
        if (!parsed.hasSubcommand()) {
            parsed.commandSpec().commandLine().usage(context.screen().err(), CommandLine.Help.Ansi.OFF);
            return Exit.USAGE;
        }
        return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(context);
    }

    static CommandLine parser(String[] arguments) {
        CommandSpec root = CommandSpec.create()
                .name("scmt")
                .version("scmt " + Scmt.class.getPackage().getImplementationVersion());
        root.addOption(help())
                .addOption(OptionSpec.builder("-V", "--version")
                        .versionHelp(true)
                        .description("Show the version.")
                        .build());
        root.usageMessage()
                .description("Turns boards on a switch into a cluster.")
                .footer(
                        "",
                        "Start with: sudo scmt init",
                        "Exit status: 0 done, 1 the work failed, 2 wrong usage, 3 no daemon.");

        // Reading a command's annotations is slow, so only the one that is called gets built.
        Map<String, Subcommand> commands = Commands.all();
        boolean known = arguments.length > 0 && commands.containsKey(arguments[0]);
        commands.forEach((name, command) -> {
            if (!known || name.equals(arguments[0])) {
                root.addSubcommand(name, CommandSpec.forAnnotatedObject(command).addOption(help()));
            }
        });
        if (!known) {
            root.addSubcommand("help", CommandSpec.forAnnotatedObject(new CommandLine.HelpCommand()));
        }
        // Picocli's warnings quote the arguments, which may be secret.
        CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
        return new CommandLine(root).setExpandAtFiles(false);
    }

    private static OptionSpec help() {
        return OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build();
    }
}
