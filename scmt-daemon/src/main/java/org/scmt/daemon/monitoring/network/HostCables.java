package org.scmt.daemon.monitoring.network;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.api.monitoring.NetworkMap.Device;
import org.scmt.api.monitoring.NetworkMap.End;
import org.scmt.api.monitoring.NetworkMap.Link;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.daemon.master.planner.Host;

/** Adds what the map knows of a host's cables to its metrics and its ports. */
final class HostCables {
    private final Map<String, Long> newErrors = new HashMap<>();
    private final Map<String, List<Cable>> cables = new HashMap<>();

    private record Cable(
            Device own,
            NetworkMap.Port port,
            String remoteDevice,
            @Nullable String remotePort) {}

    HostCables(NetworkMap map) {
        Map<String, Device> devices = map.devices().stream().collect(Collectors.toMap(Device::id, device -> device));
        Set<String> unlinked = new HashSet<>(devices.keySet());
        for (Link link : map.links()) {
            Device from = requireNonNull(devices.get(link.from().device()));
            Device to = requireNonNull(devices.get(link.to().device()));
            List<String> hosts = Stream.of(from, to)
                    .flatMap(device -> Stream.ofNullable(device.host()))
                    .toList();
            // An alert needs a host, so a link between switches counts for the master.
            (hosts.isEmpty() ? List.of(Host.MASTER) : hosts)
                    .forEach(host -> newErrors.merge(host, link.newErrors(), Long::sum));
            add(from, link.from(), to, link.to());
            add(to, link.to(), from, link.from());
            unlinked.removeAll(List.of(from.id(), to.id()));
        }
        for (String id : unlinked) {
            Device device = requireNonNull(devices.get(id));
            Optional.ofNullable(device.host())
                    .ifPresent(
                            host -> device.ports().forEach(port -> newErrors.merge(host, port.newErrors(), Long::sum)));
        }
    }

    private void add(Device own, End near, Device remote, End far) {
        String host = own.host();
        if (host != null && (far.port() != null || remote.kind().equals(NetworkMap.ADAPTER))) {
            own.ports().stream()
                    .filter(port -> port.name().equals(near.port()))
                    .forEach(port -> cables.computeIfAbsent(host, first -> new ArrayList<>())
                            .add(new Cable(own, port, remote.name(), far.port())));
        }
    }

    HostMetrics addTo(HostMetrics host) {
        if (host.time() == null) {
            return host;
        }
        Map<String, HostMetrics.Port> ports = new LinkedHashMap<>();
        host.ports().forEach(port -> ports.put(port.name(), port));
        for (Cable cable : cables.getOrDefault(host.name(), List.of())) {
            NetworkMap.Port read = cable.port();
            boolean infiniband = cable.own().fabric().equals(HostMetrics.INFINIBAND);
            String name = infiniband
                    ? StringUtils.substringAfterLast(" " + cable.own().name(), ' ') + ":" + read.name()
                    : read.name();
            HostMetrics.Port unsampled = new HostMetrics.Port(
                    name, cable.own().fabric(), 0, 0, read.errors(), null, null, read.speed(), false, null, null, null);
            ports.put(
                    name,
                    ports.getOrDefault(name, unsampled)
                            .cabledTo(cable.remoteDevice(), cable.remotePort(), infiniband ? read.counters() : null));
        }
        return host.withPorts(List.copyOf(ports.values()))
                .with(Metric.LINK_ERRORS.key(), (double) newErrors.getOrDefault(host.name(), 0L));
    }
}
