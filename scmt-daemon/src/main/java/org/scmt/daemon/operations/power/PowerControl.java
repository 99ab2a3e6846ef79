package org.scmt.daemon.operations.power;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.operations.Finding;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.PowerSteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.SingleSteps;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.operations.outlets.CutGuard;
import org.scmt.daemon.operations.outlets.PowerDevices;
import org.scmt.daemon.operations.outlets.Wiring;
import org.scmt.daemon.operations.upkeep.RolloutFollower;
import org.scmt.daemon.operations.upkeep.Upkeep;
import org.scmt.daemon.rpc.router.Router;

/** Builds the parts of power control, and starts those that act by themselves. */
public record PowerControl(MasterArea master, PowerSteps steps, PowerDevices outlets, CutGuard guard) {
    private static final Duration BETWEEN_READINGS = Duration.ofSeconds(20);

    public static PowerControl build(MasterArea master) {
        BaseArea base = master.base();
        Devices devices = master.stores().devices();
        Mac own = Mac.parse(master.stateReader().master().mac());
        Wiring wiring = new Wiring(base.database());
        PowerSteps steps = new PowerSteps(new SingleSteps(master.shells(), master.reconciler()), master.reconciler());
        Supplier<Set<Mac>> hosts = () -> Stream.concat(
                        Stream.of(own),
                        devices.all().stream()
                                .filter(device -> device.enrolment() != null)
                                .map(Device::mac))
                .collect(Collectors.toSet());
        Function<Mac, String> names = mac -> mac.equals(own)
                ? Host.MASTER
                : devices.find(mac).map(device -> device.label(base.plan())).orElse(mac.toString());
        return new PowerControl(
                master,
                steps,
                new PowerDevices(steps::drive, () -> base.settings().power(), wiring, hosts),
                new CutGuard(wiring, own, names));
    }

    /** The supplier names the nodes that have had a job or a command since its last call. */
    public void start(
            Upkeep upkeep,
            RolloutFollower follower,
            OnDemandSteps nodeSteps,
            Supplier<Set<String>> inUse,
            BooleanSupplier backupWaits,
            Router router) {
        BaseArea base = master.base();
        Reconciler reconciler = master.reconciler();
        PowerRequests requests = new PowerRequests(outlets, guard, upkeep);
        new PowerActions(
                        requests, outlets, follower, reconciler, master.stores().scanner())
                .addTo(router);

        Timers readings = base.own(new Timers("outlets"));
        readings.after(Duration.ZERO, outlets::refresh);
        readings.every(BETWEEN_READINGS, outlets::refresh);
        base.currentSettings().onChange(() -> readings.after(Duration.ZERO, outlets::refresh));

        HangRecovery hangs = new HangRecovery(requests, base.database(), base.events());
        IdleNodes idle = new IdleNodes(requests, master.stores().devices(), nodeSteps, steps, inUse, backupWaits);
        base.own(new Timers("power")).every(HangRecovery.ROUND, () -> {
            hangs.round(reconciler.status());
            idle.round(reconciler.status());
        });
    }

    public List<Finding> examine() {
        return new PowerReport(outlets, guard).examine();
    }
}
