package org.scmt.daemon.monitoring.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.NetworkMap.End;

/**
 * Works out the cables from the MACs that each switch has seen. A switch's uplink is the port with the master's MAC, and
 * all that it has on its other ports is below it.
 */
final class EthernetTree {
    private EthernetTree() {}

    /** A switch, with the hosts below it. */
    private record Branch(Fabric fabric, Optional<End> uplink, Map<Mac, End> below) {}

    /**
     * Returns groups of ports that reach each other with no known switch in between. The first of each is nearest to the
     * master. A host that no switch has seen is in none, unless there is no switch.
     *
     * @param hosts with the master
     */
    static List<List<End>> segments(Collection<Fabric> switches, Map<Mac, End> hosts, Mac master) {
        List<Branch> branches = switches.stream()
                .map(fabric -> branch(fabric, hosts.keySet(), master))
                .sorted(Comparator.comparing(branch -> -branch.below().size()))
                .toList();
        End top = requireNonNull(hosts.get(master));
        Map<End, List<End>> segments = new LinkedHashMap<>();
        BiConsumer<End, End> attach =
                (upper, lower) -> segments.computeIfAbsent(upper, first -> new ArrayList<>(List.of(upper)))
                        .add(lower);
        for (int at = 0; at < branches.size(); at++) {
            End upper = portAbove(branches.get(at).below().keySet(), branches.subList(0, at))
                    .orElse(top);
            // With no host below it, nothing shows where a switch is among others.
            if (branches.size() == 1 || !branches.get(at).below().isEmpty()) {
                branches.get(at).uplink().ifPresent(uplink -> attach.accept(upper, uplink));
            }
        }
        hosts.forEach((mac, port) -> {
            boolean seen = switches.isEmpty()
                    || branches.stream()
                            .anyMatch(branch -> branch.fabric().macs().containsKey(mac));
            if (seen && !mac.equals(master)) {
                attach.accept(portAbove(Set.of(mac), branches).orElse(top), port);
            }
        });
        return List.copyOf(segments.values());
    }

    private static Branch branch(Fabric fabric, Set<Mac> hosts, Mac master) {
        Optional<End> uplink = Optional.ofNullable(fabric.macs().get(master));
        Map<Mac, End> below = new HashMap<>(fabric.macs());
        below.keySet().retainAll(hosts);
        uplink.ifPresent(port -> below.values().removeIf(port::equals));
        return new Branch(fabric, uplink, below);
    }

    /** Of the switches that have these hosts below them, the one with the fewest hosts is nearest. */
    private static Optional<End> portAbove(Set<Mac> hosts, List<Branch> largestFirst) {
        return largestFirst.stream()
                .flatMap(branch -> hosts.stream()
                        .map(branch.below()::get)
                        .filter(Objects::nonNull)
                        .limit(1))
                .reduce((farther, nearer) -> nearer);
    }
}
