package org.scmt.daemon.operations.power;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.Finding;
import org.scmt.api.operations.PowerCalls;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.operations.outlets.CutGuard;
import org.scmt.daemon.operations.outlets.DeviceReading;
import org.scmt.daemon.operations.outlets.Outlet;
import org.scmt.daemon.operations.outlets.PowerDevices;

/** Describes the hosts' power from the devices' latest answers. */
public record PowerReport(PowerDevices outlets, CutGuard guard) {
    PowerCalls.HostPower of(Mac host, Health health) {
        Optional<Outlet> outlet = outlets.wiring().outletOf(host);
        Optional<DeviceReading.OutletReading> reading = outlet.flatMap(outlets::latest);
        List<String> others = outlet.map(outlets.wiring()::hostsOn).orElse(List.of()).stream()
                .filter(mac -> !mac.equals(host))
                .map(guard.names())
                .toList();
        return new PowerCalls.HostPower(
                guard.names().apply(host),
                health,
                outlet.map(Outlet::device).orElse(null),
                outlet.map(Outlet::name).orElse(null),
                reading.map(known -> Spelling.key(known.state().name())).orElse(null),
                reading.map(DeviceReading.OutletReading::watts).orElse(null),
                others.isEmpty() ? null : NodeSets.fold(others),
                outlet.map(Outlet::device).flatMap(outlets::errorOf).orElse(null));
    }

    Stream<PowerCalls.DevicePower> devices() {
        return outlets.all().entrySet().stream()
                .map(device -> new PowerCalls.DevicePower(
                        device.getKey(),
                        device.getValue().driver(),
                        outlets.latest(device.getKey())
                                .flatMap(reading -> wattsOf(device.getKey(), reading))
                                .orElse(null),
                        outlets.errorOf(device.getKey()).orElse(null)));
    }

    private Optional<Double> wattsOf(String device, DeviceReading reading) {
        return Optional.ofNullable(reading.totalWatts())
                .or(() -> reading.outlets().entrySet().stream()
                        .filter(outlet -> !outlets.wiring()
                                .hostsOn(new Outlet(device, outlet.getKey()))
                                .isEmpty())
                        .flatMap(outlet -> Stream.ofNullable(outlet.getValue().watts()))
                        .reduce(Double::sum));
    }

    /** Asks every device, and returns a finding for each that fails. */
    public List<Finding> examine() {
        outlets.refresh();
        return devices()
                .flatMap(device -> Stream.ofNullable(device.error()))
                .map(error -> new Finding(
                        Host.MASTER,
                        "power",
                        error,
                        "Check its cable, and its entry under power.devices in the settings."))
                .toList();
    }
}
