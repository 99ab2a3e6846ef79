package org.scmt.daemon.master.reports;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.invoked.Refusal;

/** The members of each @name at one moment. Groups contain only boards, never the master. */
public final class Groups {
    private static final int MAX_GROUPS = 200;

    private final Map<String, GroupInfo> groups = new LinkedHashMap<>();

    public Groups(ClusterState state, List<Device> devices) {
        List<Node> nodes =
                state.nodes().stream().filter(node -> !node.host().isMaster()).toList();
        StepOwner core = state.catalog().get(StepOwner.CORE);
        addBuiltIn("all", nodes, node -> true);
        addBuiltIn("up", nodes, Node::up);
        addBuiltIn("down", nodes, node -> !node.up());
        addBuiltIn("members", nodes, node -> state.isMember(core, node));
        addBuiltIn("drained", nodes, Node::drained);
        Map<String, List<String>> own = new TreeMap<>();
        for (Device device : devices) {
            device.labels()
                    .groups()
                    .forEach(name -> own.computeIfAbsent(name, first -> new ArrayList<>())
                            .add(device.label(state.settings().cluster().addresses())));
        }
        own.forEach((name, names) -> groups.put(name, new GroupInfo(name, false, names)));
        for (StepOwner plugin : state.catalog().plugins()) {
            addBuiltIn(plugin.name().toLowerCase(Locale.ROOT), nodes, node -> state.wants(plugin, node.host()));
        }
    }

    public static Groups of(ClusterStatus status) {
        return new Groups(status.state(), status.devices());
    }

    /** An admin's group keeps its name, even if a plugin with that name is added later. */
    private void addBuiltIn(String name, List<Node> nodes, Predicate<Node> belongs) {
        groups.putIfAbsent(
                name,
                new GroupInfo(
                        name,
                        true,
                        nodes.stream()
                                .filter(belongs)
                                .map(node -> node.host().name())
                                .toList()));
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
