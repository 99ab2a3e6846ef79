package org.scmt.daemon.master.reports;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.nodes.devices.GroupRule;
import org.scmt.invoked.Refusal;

/** The members of each @name at one moment. Groups contain only boards, never the master. */
public final class Groups {
    public static final int MAX_GROUPS = 200;
    static final String ALL = "all";

    private final Map<String, GroupInfo> groups = new LinkedHashMap<>();

    private final Map<String, String> plugins = new HashMap<>();

    public Groups(ClusterState state) {
        this(state, Set.of());
    }

    /** The further groups count as defined, even with no node in them. */
    Groups(ClusterState state, Set<String> further) {
        List<Node> nodes =
                state.nodes().stream().filter(node -> !node.host().isMaster()).toList();
        StepOwner core = state.catalog().get(StepOwner.CORE);
        addBuiltIn(ALL, nodes, node -> true);
        addBuiltIn("up", nodes, Node::up);
        addBuiltIn("down", nodes, node -> !node.up());
        addBuiltIn("members", nodes, node -> state.isMember(core, node));
        addBuiltIn("drained", nodes, Node::drained);
        Map<String, List<String>> own = new TreeMap<>();
        Stream.concat(further.stream(), state.groupsThatMayBeEmpty()).forEach(name -> own.put(name, new ArrayList<>()));
        for (Node node : nodes) {
            node.groups()
                    .forEach(name -> own.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(node.host().name()));
        }
        own.forEach((name, names) -> groups.put(
                name,
                new GroupInfo(
                        name,
                        false,
                        names,
                        Optional.ofNullable(state.presets().groupRules().get(name))
                                .map(GroupRule::text)
                                .orElse(null))));
        for (StepOwner plugin : state.catalog().plugins()) {
            String name = plugin.name().toLowerCase(Locale.ROOT);
            // An admin's group keeps its name, even if a plugin with that name is added later.
            if (!groups.containsKey(name) && !plugin.isAutomatic()) {
                plugins.put(name, plugin.name());
                addBuiltIn(name, nodes, node -> state.wants(plugin, node.host()));
            }
        }
    }

    public static Groups of(ClusterStatus status) {
        return new Groups(status.state());
    }

    /** Returns the plugin whose nodes a built-in group holds. */
    Optional<String> pluginOf(String name) {
        return Optional.ofNullable(plugins.get(name));
    }

    private void addBuiltIn(String name, List<Node> nodes, Predicate<Node> belongs) {
        groups.put(
                name,
                new GroupInfo(
                        name,
                        true,
                        nodes.stream()
                                .filter(belongs)
                                .map(node -> node.host().name())
                                .toList(),
                        null));
    }

    public Collection<GroupInfo> all() {
        return groups.values();
    }

    public GroupInfo get(String name) {
        GroupInfo group = groups.get(name.toLowerCase(Locale.ROOT));
        if (group == null) {
            throw Refusal.badInput(
                    "There is no group " + Text.quote("@" + name) + ". " + Spelling.suggest(name, groups.keySet()));
        }
        return group;
    }

    /** Validates and normalizes the name of a new or existing admin-defined group. */
    public String ownName(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT).replaceFirst("^@", "");
        GroupInfo known = groups.get(name);
        if (!name.matches("[a-z][a-z0-9_-]{0,39}")) {
            throw Refusal.badInput(
                    Text.quote(typed)
                            + " is not a valid group name. Use up to 40 letters, digits, hyphens and underscores, with a letter first.");
        }
        if (known != null && known.builtIn()) {
            throw Refusal.badInput("@" + name + " is a built-in group. Choose another name.");
        }
        if (known == null
                && groups.values().stream().filter(group -> !group.builtIn()).count() >= MAX_GROUPS) {
            throw Refusal.badInput("There are " + MAX_GROUPS + " groups already. See: scmt group list");
        }
        return name;
    }
}
