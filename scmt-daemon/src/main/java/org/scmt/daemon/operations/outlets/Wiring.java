package org.scmt.daemon.operations.outlets;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.database.Database;

/** The store of the outlet that feeds each host. It knows hosts by MAC, because an outlet feeds a board, whatever its name or card. */
public final class Wiring {
    private final Database database;
    private volatile Map<Mac, Wire> wires = Map.of();

    /** A switch has reported it, or else an admin has named it. */
    record Wire(Outlet outlet, boolean reported) {}

    public Wiring(Database database) {
        this.database = database;
        wires = Map.copyOf(database
                .list(
                        row -> Map.entry(
                                Mac.parse(row.getString("mac")),
                                new Wire(
                                        new Outlet(row.getString("device"), row.getString("outlet")),
                                        row.getBoolean("reported"))),
                        "SELECT * FROM power_outlets")
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public Optional<Outlet> outletOf(Mac mac) {
        return Optional.ofNullable(wires.get(mac)).map(Wire::outlet);
    }

    boolean isReported(Mac mac) {
        return Optional.ofNullable(wires.get(mac)).filter(Wire::reported).isPresent();
    }

    public List<Mac> hostsOn(Outlet outlet) {
        return wires.entrySet().stream()
                .filter(wire -> wire.getValue().outlet().equals(outlet))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    public synchronized void connect(Collection<Mac> hosts, Outlet outlet) {
        Map<Mac, Wire> next = new HashMap<>(wires);
        hosts.forEach(mac -> next.put(mac, new Wire(outlet, false)));
        save(next);
    }

    public synchronized void disconnect(Collection<Mac> hosts) {
        Map<Mac, Wire> next = new HashMap<>(wires);
        next.keySet().removeAll(hosts);
        save(next);
    }

    /**
     * Remembers the powered port on which each host is seen, because a switch soon forgets a dead board. A host behind
     * a second switch is seen on both, and the port with fewer MACs is its own.
     *
     * @return the ports whose last host has been removed
     */
    synchronized Set<Outlet> learn(Map<String, DeviceReading> readings, Set<String> devices, Set<Mac> hosts) {
        Map<Mac, Map<Outlet, DeviceReading.OutletReading>> sightings = new HashMap<>();
        readings.forEach((device, reading) -> reading.outlets()
                .forEach((name, port) -> port.macs()
                        .forEach(mac -> sightings
                                .computeIfAbsent(mac, first -> new HashMap<>())
                                .put(new Outlet(device, name), port))));
        Map<Mac, Wire> next = new HashMap<>(wires);
        for (Mac host : hosts) {
            Wire old = wires.get(host);
            // While its own switch does not answer, a host is seen only on the way to it.
            if (old == null
                    || (old.reported()
                            && (readings.containsKey(old.outlet().device())
                                    || !devices.contains(old.outlet().device())))) {
                sightings.getOrDefault(host, Map.of()).entrySet().stream()
                        .filter(port -> port.getValue().state() == DeviceReading.State.ON)
                        .min(Comparator.comparing(port -> port.getValue().macs().size()))
                        .ifPresent(port -> {
                            next.put(host, new Wire(port.getKey(), true));
                            // One other machine is enough to mark the port as shared, also after it has gone quiet.
                            port.getValue().macs().stream()
                                    .filter(mac -> !hosts.contains(mac)
                                            && hostsOn(port.getKey()).size() < 2)
                                    .findFirst()
                                    .ifPresent(other -> next.putIfAbsent(other, new Wire(port.getKey(), true)));
                        });
            }
        }
        Set<Outlet> inUse = hosts.stream()
                .flatMap(host -> Stream.ofNullable(next.get(host)))
                .map(Wire::outlet)
                .collect(Collectors.toSet());
        Set<Outlet> abandoned = next.values().stream()
                .filter(wire -> wire.reported() && !inUse.contains(wire.outlet()))
                .map(Wire::outlet)
                .collect(Collectors.toSet());
        next.values().removeIf(wire -> wire.reported() && abandoned.contains(wire.outlet()));
        save(next);
        return abandoned;
    }

    private void save(Map<Mac, Wire> next) {
        if (!next.equals(wires)) {
            database.writeDurably(sql -> {
                sql.execute("DELETE FROM power_outlets");
                next.forEach((mac, wire) -> sql.execute(
                        "INSERT INTO power_outlets (mac, device, outlet, reported) VALUES (?, ?, ?, ?)",
                        mac.toString(),
                        wire.outlet().device(),
                        wire.outlet().name(),
                        wire.reported()));
            });
            wires = Map.copyOf(next);
        }
    }
}
