package org.scmt.sweep.plan;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Text;

/** Warns about statements that are valid and succeed, but are probably mistakes. */
public final class PlanLinter {
    private static final int MAX_SHOWN = 10;
    /** Lower case only, because environment variables are in upper case. */
    private static final Pattern VARIABLE = Pattern.compile("(?<!\\\\)\\$\\{?([a-z][a-z0-9_]*+)\\b");

    private static final Pattern BARE_WORD = Pattern.compile("(?<![\\w${])\\w++");

    private PlanLinter() {}

    /** Each warning starts with its line number. */
    public static List<String> of(Plan plan) {
        List<Step> main = plan.steps(Task.MAIN);
        return main.stream()
                .flatMap(step -> about(step.statement(), step.equals(main.get(main.size() - 1)), plan).stream()
                        .map(doubt -> step.line() + ": " + doubt))
                .limit(MAX_SHOWN)
                .toList();
    }

    private static Optional<String> about(Statement statement, boolean last, Plan plan) {
        if (statement instanceof Statement.Copy copy) {
            if (copy.destination().onRoot()) {
                return Optional.of("every job copies to the same place. To keep them apart, put $jobname in the path.")
                        .filter(doubt -> plan.jobs().count() > 1
                                && isFixed(copy.source().path())
                                && isFixed(copy.destination().path()));
            }
            return Optional.of("this copy stays in the job's directory, which is deleted. To keep the file, write root:"
                            + " before the second path.")
                    .filter(doubt -> last && !literal(copy.destination().path()).startsWith("/"));
        }
        if (statement instanceof Statement.Exec exec) {
            return Optional.of("the program gets > as an argument. Before this line, write: redirect stdout to FILE")
                    .filter(doubt -> exec.arguments().stream()
                            .anyMatch(word -> literal(word).matches(">>?")));
        }
        return statement instanceof Statement.Shell shell && plan.dialect() == Dialect.CLASSIC
                ? unsetVariable(literal(shell.command()))
                        .map(name -> Text.quote("$" + name) + " is not a parameter, and is left to the shell.")
                : Optional.empty();
    }

    /** A command that sets a variable also names it without a dollar. */
    private static Optional<String> unsetVariable(String command) {
        Set<String> bare = matches(BARE_WORD.matcher(command), 0).collect(Collectors.toSet());
        return matches(VARIABLE.matcher(command), 1)
                .filter(name -> !bare.contains(name))
                .findFirst();
    }

    private static Stream<String> matches(Matcher matcher, int group) {
        return matcher.results().map(match -> match.group(group));
    }

    private static boolean isFixed(Template path) {
        return !path.hasWildcard() && path.parts().stream().allMatch(Template.Literal.class::isInstance);
    }

    /** The template's text, with a space for each placeholder. */
    private static String literal(Template template) {
        return template.parts().stream()
                .map(part -> part instanceof Template.Literal literal ? literal.text() : " ")
                .collect(Collectors.joining());
    }
}
