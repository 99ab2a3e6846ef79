package org.scmt.daemon.monitoring.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.NetworkMap.Device;
import org.scmt.api.monitoring.NetworkMap.Link;

/** Finds the links that traffic between some hosts may take. */
final class ShortestWays {
    private final Map<String, List<Link>> linksOf;
    private final Set<String> switches = new HashSet<>();
    private final Set<String> chosen = new HashSet<>();
    private final Set<Link> used = Collections.newSetFromMap(new IdentityHashMap<>());

    private ShortestWays(NetworkMap map, Set<String> hosts) {
        for (Device device : map.devices()) {
            if (device.kind().equals(NetworkMap.SWITCH)) {
                switches.add(device.id());
            } else if (device.host() != null && hosts.contains(device.host())) {
                chosen.add(device.id());
            }
        }
        linksOf = map.linksByDevice();
    }

    static NetworkMap marked(NetworkMap map, Set<String> hosts) {
        ShortestWays ways = new ShortestWays(map, hosts);
        ways.chosen.forEach(ways::markFrom);
        List<Link> links = map.links().stream()
                .map(link -> new Link(
                        link.from(),
                        link.to(),
                        link.state(),
                        link.speed(),
                        link.errors(),
                        link.newErrors(),
                        ways.used.contains(link)))
                .toList();
        return new NetworkMap(map.devices(), links, map.faults());
    }

    private void markFrom(String start) {
        Map<String, Integer> distance = new HashMap<>(Map.of(start, 0));
        List<String> nearestFirst = new ArrayList<>(List.of(start));
        for (int at = 0; at < nearestFirst.size(); at++) {
            String device = nearestFirst.get(at);
            for (Link link : passesOn(device, start) ? linksOf.getOrDefault(device, List.of()) : List.<Link>of()) {
                if (distance.putIfAbsent(link.beyond(device).device(), requireNonNull(distance.get(device)) + 1)
                        == null) {
                    nearestFirst.add(link.beyond(device).device());
                }
            }
        }
        Set<String> onTheWay = new HashSet<>(chosen);
        Collections.reverse(nearestFirst);
        for (String device : nearestFirst) {
            for (Link link : onTheWay.contains(device) ? linksOf.getOrDefault(device, List.of()) : List.<Link>of()) {
                String before = link.beyond(device).device();
                if (passesOn(before, start)
                        && Objects.equals(distance.get(before), requireNonNull(distance.get(device)) - 1)) {
                    used.add(link);
                    onTheWay.add(before);
                }
            }
        }
    }

    private boolean passesOn(String device, String start) {
        return device.equals(start) || switches.contains(device);
    }
}
