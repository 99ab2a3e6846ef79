package org.scmt.daemon.monitoring.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.NetworkMap.Device;
import org.scmt.api.monitoring.NetworkMap.End;
import org.scmt.api.monitoring.NetworkMap.Link;
import org.scmt.api.monitoring.NetworkMap.Port;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.conditions.AlertRule;

/** Joins what the switches, the InfiniBand fabric and the hosts themselves report into one map. */
final class MapBuilder {
    /** InfiniBand's error counters stop at these values. */
    private static final Map<String, Long> FULL_COUNTERS = Map.of(
            "SymbolErrorCounter",
            65_535L,
            "PortRcvErrors",
            65_535L,
            "LinkErrorRecoveryCounter",
            255L,
            "LocalLinkIntegrityErrors",
            15L,
            "ExcessiveBufferOverrunErrors",
            15L);

    private final Map<String, HostMetrics> hosts = new LinkedHashMap<>();
    /** With no ports yet. */
    private final Map<String, Device> devices = new LinkedHashMap<>();

    private final Map<End, Fabric.Port> ports = new LinkedHashMap<>();
    private final List<Map.Entry<End, End>> cables = new ArrayList<>();

    /** The master is the first host. */
    MapBuilder(Map<Mac, HostMetrics> byMac, Collection<Fabric> switches, Fabric infiniband) {
        Map<Mac, End> ends = new LinkedHashMap<>();
        byMac.forEach((mac, host) -> ends.put(mac, addHost(host)));
        switches.forEach(fabric -> add(fabric, HostMetrics.ETHERNET));
        EthernetTree.segments(switches, ends, byMac.keySet().iterator().next()).forEach(this::addSegment);
        add(infiniband, HostMetrics.INFINIBAND);
    }

    private End addHost(HostMetrics host) {
        Optional<HostMetrics.Port> own =
                host.ports().stream().filter(HostMetrics.Port::toCluster).findFirst();
        End end = new End(host.name(), own.map(HostMetrics.Port::name).orElse(null));
        hosts.put(host.name(), host);
        devices.put(
                host.name(),
                new Device(host.name(), host.name(), HostMetrics.ETHERNET, NetworkMap.ADAPTER, host.name(), List.of()));
        own.ifPresent(port -> ports.put(
                end, new Fabric.Port(true, Objects.requireNonNullElse(port.speed(), 0.0), port.errors(), Map.of())));
        return end;
    }

    private void add(Fabric fabric, String kind) {
        fabric.devices().forEach((id, device) -> {
            // rdma-core names an adapter after its host and its device, as in "node-1 mlx4_0".
            String host = StringUtils.substringBefore(StringUtils.substringBefore(device.name(), ' '), '.');
            devices.put(
                    id,
                    new Device(
                            id,
                            device.name(),
                            kind,
                            device.isSwitch() ? NetworkMap.SWITCH : NetworkMap.ADAPTER,
                            !device.isSwitch() && hosts.containsKey(host) ? host : null,
                            List.of()));
        });
        ports.putAll(fabric.ports());
        cables.addAll(fabric.links().entrySet());
    }

    /** More than two ports on one segment must have a switch between them. */
    private void addSegment(List<End> ends) {
        if (ends.size() == 2) {
            cables.add(Map.entry(ends.get(0), ends.get(1)));
            return;
        }
        End between =
                new End("behind:" + ends.get(0).device() + ":" + ends.get(0).port(), null);
        devices.put(
                between.device(),
                new Device(
                        between.device(), "unknown switch", HostMetrics.ETHERNET, NetworkMap.SWITCH, null, List.of()));
        cables.add(Map.entry(ends.get(0), between));
        ends.stream().skip(1).forEach(end -> cables.add(Map.entry(between, end)));
    }

    NetworkMap build(ErrorTrends trends, List<String> faults) {
        Map<End, Long> counters = new HashMap<>();
        // A port that is down may report no counters, and its old ones would then look new.
        ports.forEach((end, port) -> {
            if (port.up()) {
                counters.put(end, port.errors());
            }
        });
        Map<End, Long> newErrors = new HashMap<>(trends.update(counters));
        // A full counter would hide new errors, so its link counts as bad until it is cleared.
        ports.forEach((end, port) -> {
            if (port.counters().entrySet().stream().anyMatch(FULL_COUNTERS.entrySet()::contains)) {
                newErrors.merge(end, (long) AlertRule.RISING_ERRORS, Math::max);
            }
        });
        Map<String, List<Port>> byDevice = new HashMap<>();
        ports.forEach((end, port) -> byDevice.computeIfAbsent(end.device(), first -> new ArrayList<>())
                .add(new Port(
                        String.valueOf(end.port()),
                        port.up(),
                        port.up() && port.speed() > 0 ? port.speed() : null,
                        port.errors(),
                        newErrors.getOrDefault(end, 0L),
                        port.counters())));
        return new NetworkMap(
                devices.values().stream()
                        .map(one -> new Device(
                                one.id(),
                                one.name(),
                                one.fabric(),
                                one.kind(),
                                one.host(),
                                byDevice.getOrDefault(one.id(), List.of())))
                        .toList(),
                cables.stream()
                        .map(cable -> link(cable.getKey(), cable.getValue(), newErrors))
                        .toList(),
                faults);
    }

    private Link link(End from, End to, Map<End, Long> newErrors) {
        List<Fabric.Port> known =
                Stream.of(from, to).map(ports::get).filter(Objects::nonNull).toList();
        List<Health> health = Stream.of(from, to)
                .flatMap(end -> Stream.ofNullable(
                        requireNonNull(devices.get(end.device())).host()))
                .map(host -> requireNonNull(hosts.get(host)).health())
                .toList();
        // A switch knows better than the heartbeat, because a board may hang with its link up.
        boolean switchKnows =
                Stream.of(from, to).anyMatch(end -> ports.containsKey(end) && !hosts.containsKey(end.device()));
        boolean up = switchKnows
                ? known.stream().allMatch(Fabric.Port::up)
                : health.stream().noneMatch(Health::isSilent);
        long recent = newErrors.getOrDefault(from, 0L) + newErrors.getOrDefault(to, 0L);
        String state = health.stream().anyMatch(Health::isOffOnPurpose)
                ? "off"
                : !up ? "down" : recent >= AlertRule.RISING_ERRORS ? "errors" : "ok";
        Double speed = known.stream()
                .map(Fabric.Port::speed)
                .filter(megabits -> up && megabits > 0)
                .min(Double::compare)
                .orElse(null);
        return new Link(
                from,
                to,
                state,
                speed,
                known.stream().mapToLong(Fabric.Port::errors).sum(),
                recent,
                false);
    }
}
