package org.scmt.daemon.operations.apply;

import static java.util.Objects.requireNonNull;
import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reports.Groups;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.nodes.devices.GroupRule;
import org.scmt.daemon.operations.clusterfile.NodeSetText;
import org.scmt.invoked.Refusal;

/** The section groups. */
final class GroupSection {
    private final Difference difference;
    private final Set<String> defined = new HashSet<>();
    private final Set<String> removed = new TreeSet<>();

    GroupSection(Difference difference) {
        this.difference = difference;
    }

    static Map<Scalar, NodeSetText> export(ClusterState state) {
        Map<Scalar, NodeSetText> entries = new LinkedHashMap<>();
        definitions(state).forEach((name, text) -> entries.put(scalar(name), NodeSetText.of(text)));
        return entries;
    }

    /** Each of the admin's groups, with its condition or its nodes. */
    private static Map<String, String> definitions(ClusterState state) {
        Map<String, String> texts = new TreeMap<>();
        new Groups(state)
                .all().stream()
                        .filter(group -> !group.builtIn())
                        .forEach(group -> texts.put(
                                group.name(),
                                Objects.requireNonNullElseGet(group.condition(), () -> NodeSets.fold(group.nodes()))));
        return texts;
    }

    /** The names of the file's groups, of which some may be empty. */
    Set<String> defined() {
        return defined;
    }

    ClusterState compare(Map<Scalar, NodeSetText> entries, ClusterState before) {
        Groups groups = new Groups(before);
        Map<String, NodeSetText> waiting = new LinkedHashMap<>();
        entries.forEach(
                (typed, set) -> difference.read(typed, groups::ownName).ifPresent(name -> waiting.put(name, set)));
        defined.addAll(waiting.keySet());
        Map<String, String> old = definitions(before);
        ClusterState state = before;
        for (String name : old.keySet()) {
            if (!defined.contains(name)
                    && !requireNonNull(old.get(name)).isEmpty()
                    && difference.leftOut("group " + name)) {
                removed.add(name);
                state = withMembers(name, List.of(), state);
            }
        }
        if (Stream.concat(defined.stream(), old.keySet().stream()).distinct().count() - removed.size()
                > Groups.MAX_GROUPS) {
            difference.fault(
                    entries.keySet().iterator().next().place(),
                    "A cluster has at most " + Groups.MAX_GROUPS + " groups.");
            return state;
        }
        // A group that is made of others comes after them.
        Scopes plain = new Scopes(state, defined);
        for (String name : waiting.keySet().stream()
                .sorted(Comparator.comparing(one -> namesGroups(requireNonNull(waiting.get(one)))))
                .toList()) {
            NodeSetText set = requireNonNull(waiting.get(name));
            ClusterState soFar = state;
            state = difference
                    .read(
                            set.place(),
                            () -> GroupRule.isMeant(set.text())
                                    ? withRule(name, GroupRule.parse(set.text()), soFar)
                                    : withMembers(
                                            name,
                                            members(
                                                    set,
                                                    waiting.keySet(),
                                                    namesGroups(set) ? new Scopes(soFar, defined) : plain),
                                            soFar))
                    .orElse(state);
            waiting.remove(name);
        }
        tellChanges(old, definitions(state));
        return state;
    }

    private static boolean namesGroups(NodeSetText set) {
        return set.text().contains("@");
    }

    private List<Host> members(NodeSetText set, Set<String> later, Scopes scopes) {
        if (namesGroups(set)) {
            NodeSets.expand(set.text().toLowerCase(Locale.ROOT), group -> {
                if (later.contains(group) || removed.contains(group)) {
                    throw Refusal.badInput("@" + group + " must be defined above this line.");
                }
                return List.of();
            });
        }
        List<Host> hosts = scopes.hosts(set.text());
        if (hosts.stream().anyMatch(Host::isMaster)) {
            throw Refusal.badInput("The master is in no group. Name it in a scope, as in \"@left,master\".");
        }
        return hosts;
    }

    private static ClusterState withMembers(String name, List<Host> members, ClusterState state) {
        Set<String> keys = members.stream().map(Host::key).collect(Collectors.toSet());
        return state.withGroup(name, state.presets().withoutGroup(name), host -> keys.contains(host.key()));
    }

    private static ClusterState withRule(String name, GroupRule rule, ClusterState state) {
        return state.withGroup(
                name,
                state.presets().withRule(name, rule),
                host -> !host.isMaster() && !NodeSection.isExpected(host) && rule.matches(host.facts()));
    }

    private void tellChanges(Map<String, String> before, Map<String, String> after) {
        for (String name : new TreeSet<>(defined)) {
            String old = before.getOrDefault(name, "");
            String now = after.getOrDefault(name, "");
            if (!old.equals(now)) {
                difference.tell(
                        old.isEmpty()
                                ? new Line(Kind.ADD, "group " + name + ": " + now)
                                : new Line(
                                        Kind.CHANGE,
                                        "group " + name + ": " + old + " -> " + (now.isEmpty() ? "no node" : now)));
            }
        }
    }

    /** Removing a group that a scope still follows would uninstall what the file asks for. */
    void requireRemovedUnused(String fileName, ClusterState after) {
        after.followedGroups()
                .filter(removed::contains)
                .distinct()
                .forEach(name -> difference.fault(
                        fileName,
                        "The group " + name + " is left out, but something is still on @" + name
                                + ". Define the group, or change that 'on'."));
    }
}
