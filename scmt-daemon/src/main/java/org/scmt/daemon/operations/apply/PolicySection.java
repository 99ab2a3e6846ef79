package org.scmt.daemon.operations.apply;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.batch.policies.PolicyReader;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.NodeSetText;
import org.scmt.daemon.operations.clusterfile.Value;

/** The section policies. Of two entries for one node, the later one counts. */
record PolicySection(Difference difference, Values values, Policies policies) {
    static List<ClusterFile.PolicyEntry> export(ClusterState state, Policies policies) {
        return byText(
                        state.nodes().stream().map(Node::host),
                        host -> policies.of(host).map(Policies.Filed::text))
                .entrySet()
                .stream()
                .map(entry ->
                        new ClusterFile.PolicyEntry(NodeSetText.of(names(entry.getValue())), Value.of(entry.getKey())))
                .toList();
    }

    void compare(List<ClusterFile.PolicyEntry> entries, ClusterState state, Set<String> groups) {
        Scopes scopes = new Scopes(state, groups);
        Map<String, String> texts = new HashMap<>();
        for (ClusterFile.PolicyEntry entry : entries) {
            Optional<String> text = difference.read(entry.text().place(), () -> checked(entry.text()));
            difference
                    .read(
                            entry.nodes().place(),
                            () -> scopes.hosts(entry.nodes().text()))
                    .ifPresent(hosts -> hosts.forEach(host -> texts.put(host.key(), text.orElse(""))));
        }
        List<Host> hosts = state.nodes().stream().map(Node::host).toList();
        byText(
                        hosts.stream(),
                        host -> Optional.ofNullable(texts.get(host.key()))
                                .filter(text -> !policies.of(host)
                                        .map(Policies.Filed::text)
                                        .equals(Optional.of(text))))
                .forEach((text, changed) -> {
                    boolean known =
                            changed.stream().anyMatch(host -> policies.of(host).isPresent());
                    difference.tell(new Line(known ? Kind.CHANGE : Kind.ADD, "policy of " + names(changed)));
                    difference.store(() -> policies.setting(changed, text));
                });
        List<Host> others = hosts.stream()
                .filter(host ->
                        !texts.containsKey(host.key()) && policies.of(host).isPresent())
                .toList();
        if (!others.isEmpty() && difference.leftOut("policy of " + names(others))) {
            difference.store(() -> policies.setting(others, null));
        }
    }

    private String checked(Value value) {
        String text = values.text(value);
        PolicyReader.read(
                "policy", text, remark -> difference.tell(new Line(Kind.NOTE, value.place() + ": " + remark)));
        return text;
    }

    private static Map<String, List<Host>> byText(Stream<Host> hosts, Function<Host, Optional<String>> textOf) {
        Map<String, List<Host>> grouped = new LinkedHashMap<>();
        hosts.forEach(host -> textOf.apply(host)
                .ifPresent(text -> grouped.computeIfAbsent(text, first -> new ArrayList<>())
                        .add(host)));
        return grouped;
    }

    private static String names(List<Host> hosts) {
        return NodeSets.fold(hosts.stream().map(Host::name).toList());
    }
}
