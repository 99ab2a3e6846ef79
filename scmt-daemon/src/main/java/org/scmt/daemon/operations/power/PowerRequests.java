package org.scmt.daemon.operations.power;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.operations.outlets.CutGuard;
import org.scmt.daemon.operations.outlets.DeviceReading;
import org.scmt.daemon.operations.outlets.Outlet;
import org.scmt.daemon.operations.outlets.PowerDevices;
import org.scmt.daemon.operations.upkeep.Rollout;
import org.scmt.daemon.operations.upkeep.Upkeep;

/** Checks a request to switch nodes, and hands it to upkeep. */
public record PowerRequests(PowerDevices outlets, CutGuard guard, Upkeep upkeep) {
    private static final Duration TIME_TO_BOOT = Duration.ofMinutes(10);

    /** Refuses before any node is drained, if one of the outlets is unknown or must not be cut. */
    Rollout start(UpkeepRequest.Kind kind, List<Device> nodes, boolean now) {
        List<Mac> macs = nodes.stream().map(Device::mac).toList();
        Map<String, DeviceReading> readings = new HashMap<>();
        for (Device node : nodes) {
            if (kind != UpkeepRequest.Kind.POWER_ON) {
                Outlet outlet = guard.outletOf(node.mac());
                DeviceReading.OutletReading reading =
                        readings.computeIfAbsent(outlet.device(), outlets::read).of(outlet);
                guard.requireSafe(outlet, reading, macs);
                if (node.health() == Health.UP) {
                    guard.requireStillThere(node.mac(), reading);
                }
            } else if (node.health() == Health.OFF || node.health() == Health.DOWN) {
                guard.outletOf(node.mac());
            }
        }
        // All at once, because the nodes on one outlet wait for each other.
        return upkeep.start(new UpkeepRequest(kind, macs.size(), TIME_TO_BOOT, now, List.of()), macs);
    }

    /** Whether SCMT may switch the node unasked: it has an outlet to itself, and that outlet delivers power. */
    boolean hasOwnLiveOutlet(Mac node) {
        return outlets.wiring()
                .outletOf(node)
                .filter(outlet -> outlets.wiring().hostsOn(outlet).size() == 1)
                .flatMap(outlets::latest)
                .filter(reading -> reading.state() == DeviceReading.State.ON
                        && Set.of(node).containsAll(reading.macs()))
                .isPresent();
    }
}
