package org.scmt.daemon.operations.power;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.PowerSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Switches idle nodes off if power.sleep-after is set, and switches them on when they are needed. */
public final class IdleNodes {
    private static final Logger LOG = LoggerFactory.getLogger(IdleNodes.class);
    /** Slurm forgets which nodes are asleep when it loses its state, as in a takeover. */
    private static final Duration BETWEEN_REMINDERS = Duration.ofMinutes(10);

    private static final Duration BETWEEN_TRIES = Duration.ofMinutes(1);
    private static final int MOST_TRIES = 5;

    private final PowerRequests requests;
    private final Devices devices;
    private final OnDemandSteps nodeSteps;
    private final PowerSteps powerSteps;
    private final Supplier<Set<String>> inUse;
    private final BooleanSupplier backupWaits;
    private final Map<Mac, Deadline> sleepTimes = new HashMap<>();
    private final Map<Mac, Deadline> reminders = new HashMap<>();
    private final Map<Mac, Waking> wakings = new HashMap<>();
    private Optional<Duration> idleTime = Optional.empty();

    private record Waking(int tries, Deadline nextTry) {}

    /** The supplier names the nodes that have had a job or a command since its last call. */
    public IdleNodes(
            PowerRequests requests,
            Devices devices,
            OnDemandSteps nodeSteps,
            PowerSteps powerSteps,
            Supplier<Set<String>> inUse,
            BooleanSupplier backupWaits) {
        this.backupWaits = backupWaits;
        this.requests = requests;
        this.devices = devices;
        this.nodeSteps = nodeSteps;
        this.powerSteps = powerSteps;
        this.inUse = inUse;
    }

    public void round(ClusterStatus status) {
        Set<String> used = new HashSet<>(inUse.get());
        if (backupWaits.getAsBoolean()
                && status.devices().stream()
                        .noneMatch(node ->
                                node.health() == Health.UP || requests.upkeep().isWorkingOn(node.mac()))) {
            status.devices().stream()
                    .filter(node -> node.health() == Health.ASLEEP)
                    .filter(node -> requests.outlets()
                            .wiring()
                            .outletOf(node.mac())
                            .flatMap(requests.outlets()::latest)
                            .isPresent())
                    .findFirst()
                    .ifPresent(node -> used.add(node.label(status.plan())));
        }
        if (!idleTime.equals(status.state().settings().power().sleepAfter())) {
            idleTime = status.state().settings().power().sleepAfter();
            sleepTimes.clear();
        }
        SleepRules rules = SleepRules.of(status);
        Map<String, Node> nodes = status.state().nodes().stream()
                .collect(Collectors.toMap(node -> node.host().name(), node -> node));
        boolean masterIsReady = status.tasks().stream()
                .filter(task -> !task.group().runsOnNode())
                .noneMatch(task -> task.isBusy() || task.group().owner().name().equals(StepOwner.SLURM));
        for (Device device : status.devices()) {
            Node node = nodes.get(device.label(status.plan()));
            if (node == null || requests.upkeep().isWorkingOn(device.mac())) {
                sleepTimes.remove(device.mac());
                continue;
            }
            boolean idle = rules.allows(node) && !used.contains(node.host().name());
            if (!idle || device.health() != Health.UP) {
                sleepTimes.remove(device.mac());
            }
            if (device.health() != Health.ASLEEP || idle) {
                wakings.remove(device.mac());
            }
            try {
                if (device.health() == Health.ASLEEP && !idle) {
                    wake(device);
                } else if (device.health() == Health.ASLEEP && masterIsReady) {
                    remind(device.mac(), node.host());
                } else if (device.health() == Health.UP && idle && isDue(device.mac()) && masterIsReady) {
                    sleepUnlessBusy(device, node.host());
                }
            } catch (Refusal refusal) {
                LOG.warn("Could not switch {}: {}", node.host().name(), refusal.getMessage());
            }
        }
    }

    /** A node that cannot be switched on counts as down in the end, which raises an alert. */
    private void wake(Device node) {
        Waking last = wakings.getOrDefault(node.mac(), new Waking(0, Deadline.now()));
        if (last.nextTry().hasPassed() && last.tries() == MOST_TRIES) {
            devices.explainSilence(node.mac(), Health.DOWN);
        } else if (last.nextTry().hasPassed()) {
            wakings.put(node.mac(), new Waking(last.tries() + 1, Deadline.after(BETWEEN_TRIES)));
            requests.start(UpkeepRequest.Kind.POWER_ON, List.of(node), false);
        }
    }

    private boolean isDue(Mac node) {
        return sleepTimes
                .computeIfAbsent(node, first -> Deadline.after(idleTime.orElseThrow()))
                .hasPassed();
    }

    private void sleepUnlessBusy(Device device, Host host) {
        sleepTimes.remove(device.mac());
        if (requests.hasOwnLiveOutlet(device.mac())
                && nodeSteps.ask(host, Trigger.DEVICE_BUSY, Map.of()).isEmpty()) {
            requests.start(UpkeepRequest.Kind.SLEEP, List.of(device), false);
            reminders.remove(device.mac());
        }
    }

    private void remind(Mac mac, Host host) {
        if (reminders.getOrDefault(mac, Deadline.now()).hasPassed()) {
            reminders.put(mac, Deadline.after(BETWEEN_REMINDERS));
            powerSteps.announce(host, Trigger.MASTER_POWEROFF, Health.ASLEEP);
        }
    }
}
