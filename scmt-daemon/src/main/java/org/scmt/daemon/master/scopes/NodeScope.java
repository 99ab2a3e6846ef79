package org.scmt.daemon.master.scopes;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.nodeset.NodeSets;

/** A stored node set. It follows its groups, and holds nodes by key, so a new name or MAC changes nothing. */
public record NodeScope(List<Term> terms) {
    /** The only scope that covers the master without naming it. */
    public static final NodeScope EVERYWHERE = new NodeScope(List.of(new Term(',', Kind.ALL, List.of())));

    /** Takes the place of the master's key, which differs between two masters. */
    public static final String MASTER = "master";

    public enum Kind {
        ALL,
        NODES,
        GROUPS,
        /** The nodes that have these plugins. */
        PLUGINS,
        /** The nodes whose names match a wildcard. */
        PATTERN
    }

    /** The operator is one of a node set's, and joins the term to all those before it. */
    public record Term(char operator, Kind kind, List<String> names) {
        public Term {
            names = names.stream().distinct().sorted().toList();
        }

        private boolean matches(Candidate node) {
            if (kind != Kind.NODES && node.key().equals(MASTER)) {
                return false;
            }
            return switch (kind) {
                case ALL -> true;
                case NODES -> Collections.binarySearch(names, node.key()) >= 0;
                case GROUPS -> names.stream().anyMatch(node.groups()::contains);
                case PLUGINS -> names.stream().anyMatch(node.hasPlugin());
                case PATTERN ->
                    !NodeSets.expand(names.get(0), all -> List.of(node.name())).isEmpty();
            };
        }
    }

    /** All that a scope may depend on. Health and metrics are left out on purpose. */
    public record Candidate(String key, String name, Set<String> groups, Predicate<String> hasPlugin) {}

    public static NodeScope ofNodes(Collection<String> keys) {
        return new NodeScope(List.of(new Term(',', Kind.NODES, List.copyOf(keys))));
    }

    public boolean covers(Candidate node) {
        boolean covered = equals(EVERYWHERE) && node.key().equals(MASTER);
        for (Term term : terms) {
            covered = switch (term.operator()) {
                case '!' -> covered && !term.matches(node);
                case '&' -> covered && term.matches(node);
                case '^' -> covered != term.matches(node);
                default -> covered || term.matches(node);
            };
        }
        return covered;
    }

    public Stream<String> namesOf(Kind kind) {
        return terms.stream().filter(term -> term.kind() == kind).flatMap(term -> term.names().stream());
    }

    /** Returns a line for each term: its operator, its kind and its names. */
    public String stored() {
        return terms.stream()
                .map(term -> term.operator() + " " + term.kind() + " " + String.join(" ", term.names()))
                .collect(joining("\n"));
    }

    public static NodeScope ofStored(String text) {
        return new NodeScope(text.lines()
                .map(line -> List.of(StringUtils.split(line)))
                .map(words ->
                        new Term(words.get(0).charAt(0), Kind.valueOf(words.get(1)), words.subList(2, words.size())))
                .toList());
    }
}
