package org.scmt.sweep.plan;

import java.util.List;

/** Text with placeholders for a job's values. */
public record Template(List<Part> parts) {
    public sealed interface Part {}

    public record Literal(String text) implements Part {}

    /** The spelling is $name or ${name}. */
    public record Name(String name, String spelling) implements Part {}

    /** A command whose output replaces the placeholder. */
    public record Backquote(Template command) implements Part {}

    /** Whether the plan itself wrote a wildcard. One in a value does not count. */
    public boolean hasWildcard() {
        return parts.stream().anyMatch(part -> part instanceof Literal literal && Glob.isPattern(literal.text()));
    }
}
