package org.scmt.daemon.master.reports;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.scopes.NodeScope.Kind;
import org.scmt.daemon.master.scopes.NodeScope.Term;
import org.scmt.invoked.Refusal;

/** Turns a node set into a scope, and back, for one state of the cluster. */
public final class Scopes {
    private static final int MAX_TERMS = 2000;

    private final ClusterState state;
    private final Groups groups;
    private final Map<String, Host> byName = new HashMap<>();
    private final Map<String, String> namesByKey = new HashMap<>();

    /** Decides about a group that a scope cannot follow. It refuses, or else the scope gets the group's nodes of now. */
    public interface Unfollowed {
        void accept(String group, String reason);
    }

    /** The further groups count as defined, even with no node in them. */
    public Scopes(ClusterState state, Set<String> furtherGroups) {
        this.state = state;
        this.groups = new Groups(state, furtherGroups);
        for (Node node : state.nodes()) {
            Host host = node.host();
            byName.put(host.name(), host);
            byName.putIfAbsent(host.mac(), host);
            namesByKey.put(host.scopeKey(), host.name());
        }
    }

    /** Parses the scope of those owners' steps. An empty text stands for no node. */
    public NodeScope parse(String text, List<String> owners, Unfollowed unfollowed) {
        NodeScope scope = scopeOf(text, owners, unfollowed);
        if (scope.namesOf(Kind.NODES).anyMatch(NodeScope.MASTER::equals)
                && !state.settings().masterComputes()) {
            throw Refusal.badInput(
                    "The master takes a node's work only with master.compute set to true in /etc/scmt/scmt.yaml.");
        }
        return simplified(scope);
    }

    /** Returns the hosts that a node set selects now. Of the built-in groups, it may name only @all. */
    public List<Host> hosts(String text) {
        NodeScope scope = scopeOf(text, List.of(), (group, reason) -> {
            throw Refusal.badInput("@" + group + " cannot be used here, because " + reason + ".");
        });
        if (scope.namesOf(Kind.PLUGINS).findAny().isPresent()) {
            throw Refusal.badInput("A plugin's group cannot be used here. Use a group of your own.");
        }
        return state.nodes().stream()
                .map(Node::host)
                .filter(host -> state.covers(scope, host) && !(host.isMaster() && scope.equals(NodeScope.EVERYWHERE)))
                .toList();
    }

    private NodeScope scopeOf(String text, List<String> owners, Unfollowed unfollowed) {
        List<NodeSets.Term> typed = text.isBlank() ? List.of() : NodeSets.terms(text);
        if (typed.size() > MAX_TERMS) {
            throw Refusal.badInput("A scope has at most " + MAX_TERMS + " parts. Use ranges, or a group.");
        }
        return new NodeScope(
                typed.stream().map(term -> term(term, owners, unfollowed)).toList());
    }

    private Term term(NodeSets.Term typed, List<String> owners, Unfollowed unfollowed) {
        String text = typed.text().toLowerCase(Locale.ROOT);
        if (text.startsWith("@")) {
            List<String> names = new ArrayList<>();
            NodeSets.expand(text, group -> {
                names.add(groups.get(group).name());
                return List.of();
            });
            return groupTerm(typed.operator(), names, owners, unfollowed);
        }
        return Selection.namesEach(text)
                ? nodeTerm(typed.operator(), NodeSets.expand(text).stream())
                : new Term(typed.operator(), Kind.PATTERN, List.of(text.replaceAll("\\s", "")));
    }

    private Term groupTerm(char operator, List<String> names, List<String> owners, Unfollowed unfollowed) {
        if (names.contains(Groups.ALL)) {
            return new Term(operator, Kind.ALL, List.of());
        }
        if (names.stream().noneMatch(name -> groups.get(name).builtIn())) {
            return new Term(operator, Kind.GROUPS, names);
        }
        List<String> plugins =
                names.stream().flatMap(name -> groups.pluginOf(name).stream()).toList();
        if (plugins.size() < names.size()) {
            unfollowed.accept(NodeSets.fold(names), "it changes with the nodes' health");
        } else if (plugins.stream().anyMatch(plugin -> state.placementDependsOn(plugin, owners))) {
            unfollowed.accept(NodeSets.fold(names), "it depends on where " + String.join(" and ", owners) + " will be");
        } else {
            return new Term(operator, Kind.PLUGINS, plugins);
        }
        return nodeTerm(operator, names.stream().flatMap(name -> groups.get(name).nodes().stream()));
    }

    private Term nodeTerm(char operator, Stream<String> names) {
        return new Term(
                operator,
                Kind.NODES,
                names.sorted().map(name -> host(name).scopeKey()).toList());
    }

    private Host host(String name) {
        Host host = byName.get(Mac.tryParse(name).map(Mac::toString).orElse(name));
        if (host == null) {
            throw Refusal.badInput("There is no node " + Text.quote(name) + ". See: scmt nodes");
        }
        return host;
    }

    /** Leaves out nodes that are gone and terms that have no effect, and joins neighbouring lists of nodes. */
    private NodeScope simplified(NodeScope scope) {
        List<Term> kept = new ArrayList<>();
        for (Term term : scope.terms()) {
            List<String> names = new ArrayList<>(term.names());
            names.removeIf(key -> term.kind() == Kind.NODES && !namesByKey.containsKey(key));
            char operator = kept.isEmpty() && term.operator() == '^' ? ',' : term.operator();
            if (term.kind() == Kind.NODES && names.isEmpty()) {
                kept.removeIf(any -> operator == '&');
            } else if (operator == ',' || !kept.isEmpty()) {
                Term last = kept.isEmpty() ? null : kept.get(kept.size() - 1);
                if (last != null
                        && last.kind() == Kind.NODES
                        && term.kind() == Kind.NODES
                        && last.operator() == operator
                        && ",!".indexOf(operator) >= 0) {
                    names.addAll(kept.remove(kept.size() - 1).names());
                }
                kept.add(new Term(operator, term.kind(), names));
            }
        }
        // The plain @all would take in the master, which the longer set did not.
        if (kept.equals(NodeScope.EVERYWHERE.terms()) && scope.terms().size() > 1) {
            return new NodeScope(List.of(kept.get(0), kept.get(0)));
        }
        return new NodeScope(kept);
    }

    /** Returns a node set that parse turns into the same scope. */
    public String textOf(NodeScope scope) {
        return StringUtils.removeStart(
                simplified(scope).terms().stream().map(this::textOf).collect(joining()), ',');
    }

    private String textOf(Term term) {
        String names = NodeSets.fold(term.names().stream()
                .map(name -> term.kind() == Kind.NODES
                        ? requireNonNull(namesByKey.get(name))
                        : name.toLowerCase(Locale.ROOT))
                .toList());
        return term.operator()
                + switch (term.kind()) {
                    case ALL -> "@" + Groups.ALL;
                    case NODES -> names.replaceAll(",(?![^\\[]*])", String.valueOf(term.operator()));
                    case GROUPS, PLUGINS -> "@" + names;
                    case PATTERN -> term.names().get(0);
                };
    }
}
