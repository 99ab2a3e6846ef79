package org.scmt.daemon.batch.submission;

import static java.util.stream.Collectors.joining;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.invoked.Refusal;

/** Generates a plan file from only parameters and a command. */
public final class PlanDraft {
    private static final int MAX_PARAMETERS = 20;
    private static final int MAX_LINE = 10_000;
    private static final String NUMBER = "(-?[0-9]+(?:\\.[0-9]+)?)";
    private static final Pattern RANGE = Pattern.compile(
            "(?i)" + NUMBER + "\\s*(?:\\.\\.|to)\\s*" + NUMBER + "(?:\\s*,?\\s*(?:step|by)\\s*" + NUMBER + ")?");

    private PlanDraft() {}

    public static String text(SweepCalls.Draft draft) {
        if (!draft.name().matches("\\w[\\w-]{0,59}")) {
            throw Refusal.badInput("Name the sweep with up to 60 of a-z, 0-9, hyphens and underscores.");
        }
        if (draft.parameters().isEmpty() || draft.parameters().size() > MAX_PARAMETERS) {
            throw Refusal.badInput("Give from 1 to " + MAX_PARAMETERS + " parameters.");
        }
        String command = oneLine("The command", draft.command());
        if (command.endsWith("\\")) {
            throw Refusal.badInput("The command cannot end with a backslash.");
        }
        return draft.parameters().stream().map(PlanDraft::parameter).collect(joining())
                + "\ntask main\n    node:execute cd && " + command + "\n    copy node:stdout " + draft.name()
                + "/$jobname/\nendtask";
    }

    private static String parameter(String typed) {
        String name = StringUtils.substringBefore(typed, "=").strip();
        if (!name.matches("[A-Za-z_]\\w{0,59}")) {
            throw Refusal.badInput(Text.quote(name)
                    + " is not a valid parameter name. Use letters, digits and underscores, with a letter first.");
        }
        String values = oneLine("The values of " + name, StringUtils.substringAfter(typed, "="));
        Matcher range = RANGE.matcher(values);
        String domain = range.matches()
                ? (values.matches(".*[0-9]\\.[0-9].*") ? "float" : "integer") + " range from " + range.group(1) + " to "
                        + range.group(2) + (range.group(3) == null ? "" : " step " + range.group(3))
                : Stream.of(values.split(",", -1))
                        .map(String::strip)
                        .filter(value -> !value.isEmpty())
                        .map(value -> '"' + value.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                        .collect(joining(" ", "text select anyof ", ""));
        return "parameter " + name + " " + domain + ";\n";
    }

    private static String oneLine(String what, String typed) {
        String line = typed.strip();
        if (!line.matches("\\P{Cc}{1," + MAX_LINE + "}")) {
            throw Refusal.badInput(what + " must be given, on one line of at most 10,000 characters.");
        }
        return line;
    }
}
