package org.scmt.cli.app;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;

/** Writes the man pages from the commands' own help. The build runs it. */
public final class ManPages {
    private ManPages() {}

    /** The argument is the folder to write in. */
    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        CommandSpec root = Scmt.parser(new String[0]).getCommandSpec();
        write(folder, root);
        for (String name : Commands.all().keySet()) {
            write(folder, requireNonNull(root.subcommands().get(name)).getCommandSpec());
        }
    }

    private static void write(Path folder, CommandSpec command) throws IOException {
        String name = command.qualifiedName("-");
        Files.writeString(folder.resolve(name + ".1"), page(name, command));
    }

    private static String page(String name, CommandSpec command) {
        String[] description = command.usageMessage().description();
        command.usageMessage().width(1000);
        List<String> page = new ArrayList<>(List.of(
                ".TH " + name.toUpperCase(Locale.ROOT) + " 1 \"\" SCMT \"SCMT Manual\"\n.ad l\n.nh",
                ".SH NAME\n" + name + " \\- " + roff(description[0]),
                ".SH SYNOPSIS\n"
                        + roff(new CommandLine.Help(
                                        command, CommandLine.Help.defaultColorScheme(CommandLine.Help.Ansi.OFF))
                                .synopsis(0)
                                .strip()
                                .replaceAll("\\s+", " ")),
                ".SH DESCRIPTION\n" + roff(String.join(" ", description)),
                ".SH OPTIONS"));
        command.positionalParameters()
                .forEach(parameter -> page.add(entry(parameter.paramLabel(), parameter.description())));
        command.options()
                .forEach(option -> page.add(entry(
                        String.join(", ", option.names()) + (option.arity().max() > 0 ? " " + option.paramLabel() : ""),
                        option.description())));
        if (command.parent() == null) {
            page.add(".SH COMMANDS\nEach has a page of its own, such as \\fBscmt\\-exec\\fR(1).");
            command.subcommands()
                    .forEach((word, sub) -> page.add(
                            entry(word, sub.getCommandSpec().usageMessage().description()[0])));
            page.add(OVERVIEW);
        } else {
            String footer = String.join("\n", command.usageMessage().footer());
            page.add(".SH EXAMPLES\n.nf\n"
                    + roff(footer.substring(footer.indexOf(":\n") + 2).stripIndent()) + "\n.fi");
            page.add(".SH SEE ALSO\n\\fBscmt\\fR(1), for node sets and the exit status.");
        }
        return String.join("\n", page) + "\n";
    }

    private static String entry(String term, String... meaning) {
        return ".TP\n\\fB" + roff(term) + "\\fR\n" + roff(String.join(" ", meaning));
    }

    private static String roff(String text) {
        return text.replace("\\", "\\e")
                .replace("-", "\\-")
                .replace("'", "\\(aq")
                .replace("~", "\\(ti")
                .replace("^", "\\(ha")
                .replaceAll("(?m)^\\.", "\\\\&.");
    }

    private static final String OVERVIEW = String.join(
            "\n",
            ".SH NODE SETS",
            entry("node-[1-4,7], node-[01-16/2]", "Ranges, with padding and steps."),
            entry("@all, @up, @down, @members, @drained, @PLUGIN, @GROUP", "Groups."),
            entry(", ! & ^", "And, without, in both, in just one. They apply from left to right."),
            ".SH EXIT STATUS",
            entry("0", "Done."),
            entry("1", "The work failed somewhere."),
            entry("2", "Wrong usage or input."),
            entry("3", "The daemon is not running."),
            ".SH ENVIRONMENT",
            entry("SCMT_TOKEN", "The token, in place of root's or the one in ~/.config/scmt/token."),
            entry("SCMT_HOST, SCMT_CERTIFICATE", "A master on another machine, and its fingerprint."),
            entry("NO_COLOR", "Switches colour off."),
            ".SH FILES",
            entry("/etc/scmt/", "Settings, credentials, and your own steps and plugins."),
            entry("/usr/share/doc/scmt/", "The manual."));
}
