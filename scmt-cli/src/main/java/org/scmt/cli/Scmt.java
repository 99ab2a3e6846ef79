package org.scmt.cli;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scmt.api.Text;
import org.scmt.cli.commands.Completion;
import org.scmt.cli.commands.Context;
import org.scmt.cli.commands.ExecCommand;
import org.scmt.cli.commands.Exit;
import org.scmt.cli.commands.Subcommand;
import org.scmt.cli.connection.NoDaemon;
import org.scmt.cli.output.Screen;
import org.scmt.invoked.InvokedClient;
import org.scmt.invoked.Refusal;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Finds the command, runs it, and turns whatever goes wrong into a sentence and an exit status. */
public final class Scmt {
    private Scmt() {}

    public static int run(Context context, String... arguments) {
        PrintWriter err = context.screen().err();
        try (context) {
            if (arguments.length > 1 && arguments[0].equals("--complete")) {
                String[] words = Arrays.copyOfRange(arguments, 1, arguments.length);
                new Completion(context, parser(words).getCommandSpec())
                        .offers(List.of(words))
                        .forEach(context.screen().out()::println);
                return Exit.DONE;
            }
            Optional<Subcommand> plain = ExecCommand.ifPlain(List.of(arguments));
            if (plain.isPresent()) {
                return plain.get().run(context);
            }
            new Thread(InvokedClient::warmUp).start();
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
                parsed.commandSpec().commandLine().usage(err, CommandLine.Help.Ansi.OFF);
                return Exit.USAGE;
            }
            return ((Subcommand) parsed.subcommand().commandSpec().userObject()).run(context);
        } catch (ParameterException e) {
            err.println("scmt: " + Text.printable(String.valueOf(e.getMessage())));
            UnmatchedArgumentException.printSuggestions(e, err);
            err.println("See: " + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
            return Exit.USAGE;
        } catch (Refusal e) {
            err.println("scmt: " + e.getMessage());
            return Exit.of(e);
        } catch (NoDaemon e) {
            err.println("scmt: " + e.getMessage());
            return Exit.NO_DAEMON;
        } catch (AccessDeniedException e) {
            err.println("scmt: No permission for " + e.getFile() + ". Run this with sudo.");
            return Exit.USAGE;
        } catch (IOException e) {
            // A reader that has seen enough, such as head, is no fault to report.
            if (!"Broken pipe".equals(e.getMessage())) {
                err.println("scmt: " + e);
            }
            return Exit.FAILED;
        } finally {
            context.screen().flush();
        }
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
        Map<String, Subcommand> commands = Subcommand.all();
        boolean known = arguments.length > 0 && commands.containsKey(arguments[0]);
        commands.forEach((name, command) -> {
            if (!known || name.equals(arguments[0])) {
                root.addSubcommand(name, CommandSpec.forAnnotatedObject(command).addOption(help()));
            }
        });
        if (!known) {
            root.addSubcommand("help", CommandSpec.forAnnotatedObject(new CommandLine.HelpCommand()));
        }
        // Its warnings quote the arguments, which may be secret.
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
