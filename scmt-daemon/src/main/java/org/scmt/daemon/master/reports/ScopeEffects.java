package org.scmt.daemon.master.reports;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;

/** Says which nodes gain or lose a plugin or a declaration that the cluster has both before and after a change. */
public final class ScopeEffects {
    private final ClusterState before;
    private final ClusterState after;
    private final Map<String, Host> earlier;
    private final Map<String, List<String>> things = new LinkedHashMap<>();

    public record Loss(Host host, StepOwner plugin) {}

    private ScopeEffects(ClusterState before, ClusterState after) {
        this.before = before;
        this.after = after;
        earlier = before.nodes().stream().map(Node::host).collect(Collectors.toMap(Host::scopeKey, host -> host));
    }

    public static List<String> between(ClusterState before, ClusterState after) {
        return new ScopeEffects(before, after).sentences();
    }

    /** The nodes that lose a plugin, each as it was before. */
    public static List<Loss> losses(ClusterState before, ClusterState after) {
        ScopeEffects effects = new ScopeEffects(before, after);
        return effects.staying()
                .flatMap(plugin -> after.nodes().stream()
                        .map(Node::host)
                        .filter(host -> before.wants(plugin, effects.old(host)) && !after.wants(plugin, host))
                        .map(host -> new Loss(effects.old(host), plugin)))
                .toList();
    }

    /** The plugins that are new, have other settings, or have gained a node or a declared package. */
    public static List<StepOwner> grown(ClusterState before, ClusterState after) {
        ScopeEffects effects = new ScopeEffects(before, after);
        return after.catalog().plugins().stream()
                .filter(after::wants)
                .filter(plugin -> !before.wants(plugin)
                        || !before.settingsOf(plugin).equals(after.settingsOf(plugin))
                        || after.nodes().stream().anyMatch(node -> effects.gains(plugin, node.host())))
                .toList();
    }

    private boolean gains(StepOwner plugin, Host host) {
        return after.wants(plugin, host)
                && (!before.wants(plugin, old(host))
                        || !before.declaredPackagesOf(plugin, old(host))
                                .equals(after.declaredPackagesOf(plugin, host)));
    }

    private Host old(Host host) {
        return earlier.getOrDefault(host.scopeKey(), host);
    }

    private Stream<StepOwner> staying() {
        return after.catalog().plugins().stream()
                .filter(plugin -> !plugin.isDeclared() && before.wants(plugin) && after.wants(plugin));
    }

    private List<String> sentences() {
        staying()
                .forEach(plugin -> compare(
                        "plugin " + plugin.name(),
                        host -> before.wants(plugin, host),
                        host -> after.wants(plugin, host)));
        Map<String, List<Declaration>> old = before.declarations().byLabel();
        after.declarations().byLabel().forEach((label, variants) -> {
            if (old.containsKey(label)) {
                compare(label, coveredBy(old.get(label), before), coveredBy(variants, after));
            }
        });
        return things.entrySet().stream()
                .map(effect -> effect.getKey() + ": " + Text.line(String.join(", ", effect.getValue()), 400))
                .toList();
    }

    private static Predicate<Host> coveredBy(List<Declaration> variants, ClusterState state) {
        return host -> (!host.isMaster() || state.settings().masterComputes())
                && variants.stream().anyMatch(one -> state.covers(one.scope(), host));
    }

    private void compare(String thing, Predicate<Host> had, Predicate<Host> has) {
        Map<String, List<String>> names = new TreeMap<>();
        for (Node node : after.nodes()) {
            Host old = earlier.get(node.host().scopeKey());
            if (old != null && had.test(old) != has.test(node.host())) {
                names.computeIfAbsent(had.test(old) ? "Removing from " : "Adding to ", verb -> new ArrayList<>())
                        .add(node.host().name());
            }
        }
        names.forEach((verb, nodes) -> things.computeIfAbsent(verb + NodeSets.fold(nodes), any -> new ArrayList<>())
                .add(thing));
    }
}
