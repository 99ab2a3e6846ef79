package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.PowerSettings;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** Runs the power drivers, and the steps that follow a change of a node's power. All run on the master, and are not logged. */
public record PowerSteps(SingleSteps lanes, Reconciler reconciler) {
    private static final String LANE = "_power";
    /** The first call may install the driver's packages. */
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    /** Returns what the driver printed. Each device has a lane, so one that hangs delays no other. */
    public String drive(String name, PowerSettings.Device device, String action, String outlet) {
        Result result = lanes.runWith(
                device.options(),
                LANE + "-" + name,
                driverNamed(device.driver()),
                TIME_LIMIT,
                Map.of("SCMT_POWER_ACTION", action, "SCMT_POWER_OUTLET", outlet));
        if (!result.passed()) {
            throw Refusal.failed("The power device " + name + " failed: " + result.lastLine());
        }
        return result.output();
    }

    private SingleSteps.Found driverNamed(String name) {
        Map<String, SingleSteps.Found> drivers = new HashMap<>();
        lanes.find(reconciler.state().master(), Trigger.MASTER_POWER, null)
                .forEach(driver -> drivers.put(driver.name(), driver));
        return Optional.ofNullable(drivers.get(name))
                .orElseThrow(() -> Refusal.failed("There is no power driver " + Text.quote(name) + ". "
                        + Spelling.suggest(name, drivers.keySet())));
    }

    /** Runs master.poweroff.d or master.poweron.d for the node. The reason is its health while it has no power. */
    public void announce(Host node, Trigger trigger, Health reason) {
        Announcement subject =
                new Announcement("", node.target(), 0, node.id(), node.name(), node.address(), node.mac());
        ClusterState state = reconciler.state();
        for (SingleSteps.Found found : lanes.find(state.master(), trigger, subject)) {
            if (state.ledgerOf(node).hasPassed(found.group().owner().name())) {
                Result result = lanes.run(
                        LANE,
                        found.group(),
                        found.step().withUsualLimit(TIME_LIMIT),
                        Map.of("SCMT_REASON", reason.toString()));
                if (!result.passed()) {
                    throw Refusal.failed(found.group().label(found.step()) + " failed: " + result.lastLine());
                }
            }
        }
    }
}
