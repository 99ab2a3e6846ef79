package org.scmt.daemon.monitoring.network;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.stream.Stream;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.DeviceOptions;
import org.scmt.daemon.base.config.NetworkSettings;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reconciler.ReportSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Runs the steps that read the switches and the InfiniBand fabric. A fabric that fails keeps its last reading. */
final class FabricReader {
    private final ReportSteps steps;
    private volatile Readings latest = new Readings(Map.of(), Fabric.EMPTY, List.of());

    private int turn;

    record Readings(Map<String, Fabric> switches, Fabric infiniband, List<String> faults) {}

    FabricReader(ReportSteps steps) {
        this.steps = steps;
    }

    Readings latest() {
        return latest;
    }

    synchronized void read(List<HostMetrics> hosts) {
        ClusterState state = steps.reconciler().state();
        NetworkSettings settings = state.settings().network();
        Set<String> faults = new ConcurrentSkipListSet<>();
        Map<String, Fabric> switches = new TreeMap<>();
        Timers.inParallel(
                        settings.switches().entrySet(),
                        entry -> Map.entry(
                                entry.getKey(), readSwitch(entry.getKey(), entry.getValue(), state.master(), faults)))
                .forEach(read -> switches.put(read.getKey(), read.getValue()));
        switches.values().removeIf(fabric -> fabric.devices().isEmpty());
        Fabric infiniband = latest.infiniband();
        try {
            infiniband = readInfiniband(settings.infiniband(), hosts, state);
        } catch (Refusal refusal) {
            faults.add("The InfiniBand fabric cannot be read: " + refusal.getMessage());
        }
        latest = new Readings(switches, infiniband, List.copyOf(faults));
    }

    private Fabric readSwitch(String name, DeviceOptions options, Host master, Set<String> faults) {
        Fabric earlier = latest.switches().getOrDefault(name, Fabric.EMPTY);
        try {
            return Fabric.parse(
                            "switch:" + name, name, output("switch-" + name, master, Trigger.MASTER_SWITCH, options))
                    .remembering(earlier);
        } catch (Refusal refusal) {
            faults.add("The switch " + name + " cannot be read: " + refusal.getMessage());
            return earlier;
        }
    }

    private Fabric readInfiniband(String setting, List<HostMetrics> hosts, ClusterState state) {
        if (!setting.equals(NetworkSettings.AUTO)) {
            return setting.equals(NetworkSettings.OFF) ? Fabric.EMPTY : readFrom(setting, state);
        }
        List<HostMetrics> able = hosts.stream()
                .filter(host -> host.phase() == Phase.READY
                        && host.ports().stream().anyMatch(port -> port.type().equals(HostMetrics.INFINIBAND)))
                .toList();
        // After a failure or an empty answer, the next round asks the next host.
        Fabric read = able.isEmpty()
                ? Fabric.EMPTY
                : readFrom(able.get(turn++ % able.size()).name(), state);
        if (read.devices().isEmpty()) {
            return latest.infiniband();
        }
        turn--;
        return read;
    }

    private Fabric readFrom(String name, ClusterState state) {
        Host host = Stream.concat(
                        Stream.of(state.master().asNode()),
                        state.nodes().stream().map(Node::host))
                .filter(one -> one.name().equals(name))
                .findFirst()
                .orElseThrow(() ->
                        Refusal.failed("network.infiniband names " + name + ", which is no host. See: scmt nodes"));
        return Fabric.parse(
                        "ib:", "unnamed", output("infiniband", host, Trigger.DEVICE_INFINIBAND, ReportSteps.NO_OPTIONS))
                .remembering(latest.infiniband());
    }

    private String output(String lane, Host host, Trigger trigger, DeviceOptions options) {
        return steps.lanes().find(host, trigger, null).stream()
                .map(reader -> steps.read(lane, reader, options))
                .collect(joining("\n"));
    }
}
