package org.scmt.daemon.operations.apply;

import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.devices.Presets;
import org.scmt.daemon.operations.clusterfile.ClusterFile;

/** The section nodes. A board that is not there yet takes part in the comparison as a node that is down. */
record NodeSection(Difference difference, Devices devices) {
    /** Returns the state with a node for each expected board. */
    static ClusterState withExpected(ClusterState state) {
        Stream<Node> expected = state.presets().expected().entrySet().stream()
                .map(board -> absentNode(board.getKey(), board.getValue(), planOf(state)));
        return state.withNodes(byId(Stream.concat(state.nodes().stream(), expected)), state.presets());
    }

    static Map<Scalar, ClusterFile.NodeEntry> export(ClusterState state) {
        Map<Scalar, ClusterFile.NodeEntry> entries = new LinkedHashMap<>();
        boards(state).forEach(host -> entries.put(scalar(host.mac()), new ClusterFile.NodeEntry(scalar(host.id()))));
        return entries;
    }

    static List<Host> boards(ClusterState state) {
        return state.nodes().stream()
                .map(Node::host)
                .filter(host -> !host.isMaster())
                .toList();
    }

    /** Returns the state with the nodes and the ids that the file asks for. */
    ClusterState compare(Map<Scalar, ClusterFile.NodeEntry> entries, ClusterState state) {
        AddressPlan plan = planOf(state);
        Map<String, Node> others = new LinkedHashMap<>();
        state.nodes().stream()
                .filter(node -> !node.host().isMaster())
                .forEach(node -> others.put(node.host().mac(), node));
        List<Node> after = new ArrayList<>(List.of(state.nodes().get(0)));
        Map<Integer, String> places = new HashMap<>();
        Set<Mac> listed = new HashSet<>();
        entries.forEach((typed, entry) -> {
            Mac mac = difference.read(typed, Mac::parse).orElse(null);
            int id = difference.number(entry.id(), "An id", 1, plan.highestId()).orElse(0);
            Node known = mac == null ? null : others.remove(mac.toString());
            if (mac != null && !listed.add(mac)) {
                difference.fault(typed.place(), mac + " is given twice. Keep one.");
            } else if (mac != null && mac.toString().equals(state.master().mac())) {
                difference.fault(typed.place(), mac + " is the master, which is not a node. Remove this line.");
            } else if (id > 0 && places.putIfAbsent(id, typed.place()) != null) {
                difference.fault(
                        typed.place(), "The id " + id + " is also given at " + places.get(id) + ". Change one.");
            } else if (mac != null && id > 0) {
                after.add(known == null ? added(mac, id, plan) : moved(known, id, plan));
            }
        });
        others.values().forEach(node -> leaveOut(node, places, after));
        return state.withNodes(byId(after.stream()), state.presets());
    }

    private Node added(Mac mac, int id, AddressPlan plan) {
        difference.tell(new Line(
                Kind.ADD,
                "node " + plan.name(id) + ": " + mac + (devices.find(mac).isPresent() ? "" : ", when it comes")));
        return absentNode(mac, new Presets.Expected(UUID.randomUUID().toString(), id, Set.of()), plan);
    }

    private Node moved(Node node, int id, AddressPlan plan) {
        Host host = node.host();
        if (host.id() != id) {
            difference.tell(new Line(Kind.CHANGE, "node " + host.mac() + ": " + host.name() + " -> " + plan.name(id)));
            if (!isExpected(host)) {
                difference.move(new Line(Kind.RENUMBER_NODE, host.mac(), id));
            }
        }
        return node.withHost(new Host(
                host.key(),
                host.target(),
                id,
                plan.name(id),
                plan.reserves() ? plan.address(id) : host.address(),
                host.mac(),
                host.hostKey(),
                host.facts(),
                host.groups()));
    }

    private void leaveOut(Node node, Map<Integer, String> places, List<Node> after) {
        Host host = node.host();
        if (difference.leftOut("node " + host.name() + " (" + host.mac() + ")")) {
            devices.find(Mac.parse(host.mac()))
                    .ifPresent(seen -> difference.move(new Line(Kind.REMOVE_NODE, host.mac())));
        } else if (places.containsKey(host.id())) {
            difference.fault(
                    places.get(host.id()),
                    host.name() + " is " + host.mac()
                            + " now. List that board with another id, or add --prune to remove it.");
        } else {
            after.add(node);
        }
    }

    /** Stores the expected boards, the rules and the groups. The ids of nodes change later, one node at a time. */
    void store(ClusterState after) {
        Map<Mac, Presets.Expected> expected = new HashMap<>();
        Map<Mac, Set<String>> groups = new HashMap<>();
        for (Host host : boards(after)) {
            groups.put(Mac.parse(host.mac()), host.groups());
            if (isExpected(host)) {
                expected.put(Mac.parse(host.mac()), new Presets.Expected(host.key(), host.id(), host.groups()));
            }
        }
        difference.store(() -> devices.arranging(
                new Presets(expected, after.presets().groupRules()),
                device -> groups.getOrDefault(device.mac(), device.labels().groups())));
    }

    static boolean isExpected(Host host) {
        return host.target().isEmpty();
    }

    /** It has no card yet, and so no ledger. */
    private static Node absentNode(Mac mac, Presets.Expected board, AddressPlan plan) {
        Host host = new Host(
                board.key(),
                "",
                board.id(),
                plan.name(board.id()),
                plan.address(board.id()),
                mac.toString(),
                "",
                Facts.UNKNOWN,
                board.groups());
        return new Node(host, false, Node.Drain.NONE, true, 0, new Task.Obstacle("is not there yet", false));
    }

    private static List<Node> byId(Stream<Node> nodes) {
        return nodes.sorted(Comparator.comparing(node -> node.host().id())).toList();
    }

    private static AddressPlan planOf(ClusterState state) {
        return state.settings().cluster().addresses();
    }
}
