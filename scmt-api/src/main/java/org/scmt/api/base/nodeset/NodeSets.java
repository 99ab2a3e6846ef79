package org.scmt.api.base.nodeset;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.List;
import java.util.Set;

/** Expands and folds node sets such as node-[1-4,7]!node-3. */
public final class NodeSets {
    public static final int MAX_NAMES = 100_000;

    private NodeSets() {}

    /** Resolves the groups and names of a node set in one cluster. */
    public interface Names {
        /** Refuses a group that does not exist. The group all is what wildcards choose from. */
        Collection<String> group(String name);

        /** The canonical spelling of a name. */
        default String spell(String name) {
            return name;
        }

        /** Called with excluded names when none of them was in the set, which may be a typing error. */
        default void leftOutInVain(Set<String> names) {}
    }

    /** Refuses a malformed or oversized set. An empty result is no error here. */
    public static Set<String> expand(String expression, Names names) {
        return new Parser(expression, names).expression();
    }

    /** For a set that names no groups, as Slurm's are. */
    public static Set<String> expand(String expression) {
        return expand(expression, group -> List.of());
    }

    /** One operand of a node set. The first term's operator is a comma. */
    public record Term(char operator, String text) {}

    /** Splits a node set at its operators. Refuses a malformed or oversized set. */
    public static List<Term> terms(String expression) {
        Parser parser = new Parser(expression, group -> List.of());
        parser.expression();
        return parser.terms();
    }

    /** The shortest usual way to write these names. */
    public static String fold(Collection<String> names) {
        return Box.around(names).stream().map(Box::toString).collect(joining(","));
    }

    /** The names in natural order, with node-2 before node-10. */
    public static List<String> sorted(Collection<String> names) {
        return Box.around(names).stream().flatMap(box -> box.names().stream()).toList();
    }
}
