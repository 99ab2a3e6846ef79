package org.scmt.sweep.run;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.sweep.plan.Glob;
import org.scmt.sweep.plan.Template;

/** Builds a shell command. Values are passed in variables that the command refers to, so the shell never parses one. */
final class ShellLine {
    private static final String SHELL = "/bin/sh";
    private static final Pattern PIECE = Pattern.compile("([ \t\n]+)|[^ \t\n]+");
    private static final Pattern NUMBER = Pattern.compile("[-+.\\w]*");

    private final Map<String, String> variables = new LinkedHashMap<>();

    private ShellLine() {}

    static Command of(Template template, Map<String, String> values) throws StepFailed {
        ShellLine line = new ShellLine();
        Quoting quoting = new Quoting();
        StringBuilder script = new StringBuilder();
        for (Template.Part part : template.parts()) {
            if (part instanceof Template.Literal literal) {
                script.append(literal.text());
                quoting.pass(literal.text());
            } else if (part instanceof Template.Name name) {
                String value = requireNonNull(values.get(name.name()));
                script.append(quoting.claimsDollar() ? name.spelling() : line.mention(value, quoting.context()));
                quoting.passValue();
            }
        }
        return new Command(SHELL, List.of(SHELL, "-c", "--", script.toString()), line.variables);
    }

    private String mention(String value, Quoting.Context context) throws StepFailed {
        return switch (context) {
            case BARE -> Glob.isPattern(value) || value.contains("\\") ? inPieces(value) : variable(value);
            case SINGLE -> "'\"" + variable(value) + "\"'";
            case DOUBLE, COMMENT -> variable(value);
            case ARITHMETIC -> {
                // Only in arithmetic does the shell evaluate a variable's contents.
                if (!NUMBER.matcher(value).matches()) {
                    throw new StepFailed(Text.quote(value) + " is not a number");
                }
                yield variable(value);
            }
        };
    }

    /** Words are quoted to prevent globbing. Blanks are not, so they still separate the words. */
    private String inPieces(String value) {
        StringBuilder pieces = new StringBuilder();
        for (Matcher piece = PIECE.matcher(value); piece.find(); ) {
            String quote = piece.group(1) == null ? "\"" : "";
            pieces.append(quote).append(variable(piece.group())).append(quote);
        }
        return pieces.toString();
    }

    private String variable(String value) {
        String name = "SCMT_VALUE_" + variables.size();
        variables.put(name, value);
        return "${" + name + "}";
    }
}
