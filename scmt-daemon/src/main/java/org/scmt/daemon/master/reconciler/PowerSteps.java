package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.config.PowerSettings;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Variables;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.steps.Step;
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
        Map<String, String> variables = new HashMap<>(
                Map.of("SCMT_POWER_ACTION", action, "SCMT_POWER_OUTLET", outlet, SingleSteps.READING, "true"));
        device.options().values().forEach((key, value) -> variables.put(Variables.ofSetting(key), value));
        Driver driver = driverNamed(device.driver());
        Result result =
                lanes.run(LANE + "-" + name, driver.group(), driver.step().withUsualLimit(TIME_LIMIT), variables);
        if (!result.passed()) {
            Result hidden =
                    new Result(result.exit(), new Secrets(device.options().secrets()).hideIn(result.output()));
            throw Refusal.failed("The power device " + name + " failed: " + hidden.lastLine());
        }
        return result.output();
    }

    private record Driver(StepGroup group, Step step) {}

    private Driver driverNamed(String name) {
        ClusterState state = reconciler.state();
        Map<String, Driver> drivers = new HashMap<>();
        for (StepGroup group : groups(state, Trigger.MASTER_POWER, null)) {
            group.steps()
                    .forEach(step ->
                            drivers.put(Spelling.key(FilenameUtils.getBaseName(step.name())), new Driver(group, step)));
        }
        return Optional.ofNullable(drivers.get(name))
                .orElseThrow(() -> Refusal.failed("There is no power driver " + Text.quote(name) + ". "
                        + Spelling.suggest(name, drivers.keySet())));
    }

    /** Runs master.poweroff.d or master.poweron.d for the node. The reason is its health while it has no power. */
    public void announce(Host node, Trigger trigger, Health reason) {
        Announcement subject =
                new Announcement("", node.target(), 0, node.id(), node.name(), node.address(), node.mac());
        ClusterState state = reconciler.state();
        for (StepGroup group : groups(state, trigger, subject)) {
            for (Step step : state.ledgerOf(node).hasPassed(group.owner().name()) ? group.steps() : List.<Step>of()) {
                Result result = lanes.run(
                        LANE, group, step.withUsualLimit(TIME_LIMIT), Map.of("SCMT_REASON", reason.toString()));
                if (!result.passed()) {
                    throw Refusal.failed(group.label(step) + " failed: " + result.lastLine());
                }
            }
        }
    }

    private static List<StepGroup> groups(ClusterState state, Trigger trigger, @Nullable Announcement subject) {
        return state.catalog().owners().stream()
                .filter(state::wants)
                .map(owner -> new StepGroup(state.master(), owner, trigger, subject))
                .toList();
    }
}
