package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.PowerSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.NodeOperation.Stage;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.operations.outlets.CutGuard;
import org.scmt.daemon.operations.outlets.DeviceReading.OutletReading;
import org.scmt.daemon.operations.outlets.DeviceReading.State;
import org.scmt.daemon.operations.outlets.Outlet;
import org.scmt.daemon.operations.outlets.PowerDevices;
import org.scmt.invoked.Refusal;

/** Switches one node's power. Each operation can be restarted. Of the nodes on one outlet, the first to get there switches it. */
public final class PowerOperations {
    private static final Duration TIME_TO_SHUT_DOWN = Duration.ofMinutes(2);
    /** A board leaves the network before it has unmounted its card. */
    private static final Duration TIME_TO_UNMOUNT = Duration.ofSeconds(5);

    private static final Duration TIME_TO_FALL_SILENT = Duration.ofSeconds(25);
    /** The heartbeat needs six seconds, or seven between two samples. */
    private static final Duration TIME_TO_NOTICE = Duration.ofSeconds(9);
    /** Lets the supply's capacitors run empty. */
    private static final Duration TIME_WITHOUT_POWER = Duration.ofSeconds(5);

    private final RestartOperations restarts;
    private final NodeReadiness readiness;
    private final UpkeepQueue queue;
    private final PowerDevices outlets;
    private final CutGuard guard;
    private final PowerSteps steps;
    private final Map<Outlet, Object> locks = new ConcurrentHashMap<>();

    public PowerOperations(RestartOperations restarts, PowerDevices outlets, CutGuard guard, PowerSteps steps) {
        this.restarts = restarts;
        this.readiness = restarts.readiness();
        this.queue = restarts.upkeepQueue();
        this.outlets = outlets;
        this.guard = guard;
        this.steps = steps;
    }

    String on(UpkeepRequest command, RolloutTurn turn) {
        Set<String> failedBefore = readiness.failures(turn.mac());
        Health health = readiness.health(turn);
        if (!health.isSilent()) {
            return "on";
        }
        advance(command, List.of(turn.mac()), Stage.WORKING);
        turn.doing().accept("switching on");
        announceOrWarn(turn.host(), Trigger.MASTER_POWERON, health);
        switchOnce(command, turn, outlet -> {
            OutletReading reading = outlets.read(outlet.device()).of(outlet);
            // A board that has shut down starts only when its power comes back.
            if (reading.state() != State.OFF && health.isOffOnPurpose()) {
                guard.requireSafe(
                        outlet,
                        reading,
                        namedOn(outlet, command).stream().filter(this::isSilent).toList());
                outlets.switchOff(outlet);
                Timers.sleep(TIME_WITHOUT_POWER);
            }
            outlets.switchOn(outlet);
        });
        String outcome = awaitStart(turn, failedBefore, "on");
        // A plugin may have kept the node open for the jobs that waited for it.
        if (readiness.device(turn.mac()).labels().drained()) {
            announceOrWarn(turn.host(), Trigger.MASTER_POWERON, health);
        }
        return outcome;
    }

    String off(UpkeepRequest command, RolloutTurn turn) {
        restarts.draining().drain(command, turn, List.of(turn.mac()));
        shutDownAndCut(command, turn, Health.OFF);
        return finish(turn, Health.OFF);
    }

    String cycle(UpkeepRequest command, RolloutTurn turn) {
        Set<String> failedBefore = readiness.failures(turn.mac());
        restarts.draining().drain(command, turn, List.of(turn.mac()));
        shutDownAndCut(command, turn, Health.OFF);
        return awaitStart(turn, failedBefore, "cycled");
    }

    String sleep(UpkeepRequest command, RolloutTurn turn) {
        if (!restarts.draining().drainIfIdle(command, turn)) {
            return "stays on";
        }
        shutDownAndCut(command, turn, Health.ASLEEP);
        return finish(turn, Health.ASLEEP);
    }

    private void shutDownAndCut(UpkeepRequest command, RolloutTurn turn, Health reason) {
        boolean wasUp =
                !queue.get(command, turn.mac()).hasReached(Stage.SWITCHED) && readiness.health(turn) == Health.UP;
        if (wasUp) {
            shutDown(turn);
        }
        advance(command, List.of(turn.mac()), Stage.SHUT_DOWN);
        try {
            cut(command, turn, reason);
        } catch (Refusal refusal) {
            // So that switching it on knows that it has halted.
            if (wasUp) {
                restarts.devices().explainSilence(turn.mac(), reason);
            }
            throw refusal;
        }
    }

    /** A node that does not shut down loses its power anyway. */
    private void shutDown(RolloutTurn turn) {
        try {
            readiness.awaitRest(turn);
            restarts.steps().run(turn.host(), Trigger.DEVICE_POWEROFF, turn.doing());
            turn.limitedTo(TIME_TO_SHUT_DOWN)
                    .await("shutting down", "It did not shut down", () -> isSilent(turn.mac()));
            Timers.sleep(TIME_TO_UNMOUNT);
        } catch (Refusal refusal) {
            restarts.events()
                    .add(
                            EventLog.Kind.WARNING,
                            turn.host().name(),
                            "It loses its power without a shutdown. " + refusal.getMessage());
        }
    }

    private void cut(UpkeepRequest command, RolloutTurn turn, Health reason) {
        Outlet outlet = guard.outletOf(turn.mac());
        for (Poll poll = Poll.every(Duration.ofMillis(250), () -> !othersHaveShutDown(outlet, command));
                poll.next(); ) {
            turn.doing().accept("waiting for the other nodes on its outlet");
        }
        turn.doing().accept("switching off");
        switchOnce(command, turn, same -> {
            List<Mac> nodes = namedOn(outlet, command);
            OutletReading before = outlets.read(outlet.device()).of(outlet);
            guard.requireSafe(outlet, before, nodes);
            List<Mac> bystanders = readiness.reconciler().status().devices().stream()
                    .filter(node -> node.health() == Health.UP)
                    .map(Device::mac)
                    .toList();
            boolean staysOff = false;
            try {
                outlets.switchOff(outlet);
                requireOnlyTheyFellSilent(outlet, nodes, bystanders, turn);
                for (Mac node : nodes) {
                    // An outlet that delivered no power proves nothing: the board may run on, with another supply and
                    // no cable.
                    if (reason == Health.ASLEEP) {
                        steps.announce(readiness.host(node), Trigger.MASTER_POWEROFF, reason);
                    } else if (before.state() == State.ON
                            || readiness.device(node).health() == Health.ASLEEP) {
                        announceOrWarn(readiness.host(node), Trigger.MASTER_POWEROFF, reason);
                    }
                }
                staysOff = command.kind() != UpkeepRequest.Kind.POWER_CYCLE;
            } finally {
                if (!staysOff) {
                    outlets.switchOn(outlet);
                }
            }
        });
    }

    /** A node that has shut down is silent whichever outlet is cut. So a wrong outlet shows only in another node. */
    private void requireOnlyTheyFellSilent(Outlet outlet, List<Mac> nodes, List<Mac> bystanders, RolloutTurn turn) {
        Deadline noticed = Deadline.after(TIME_TO_NOTICE);
        turn.limitedTo(TIME_TO_FALL_SILENT)
                .await(
                        "switching off",
                        "The " + outlet
                                + " does not feed this node, and was switched on again. The node did not fall silent",
                        () -> noticed.hasPassed() && nodes.stream().allMatch(this::isSilent));
        readiness.reconciler().status().devices().stream()
                .filter(other -> other.health() == Health.DOWN
                        && bystanders.contains(other.mac())
                        && queue.find(other.mac()).isEmpty())
                .findFirst()
                .ifPresent(other -> {
                    throw Refusal.failed(
                            "The " + outlet + " seems to feed " + guard.names().apply(other.mac())
                                    + ", and was switched on again. Check the cables, and see: scmt power status");
                });
    }

    /** A plugin that is out of order must not keep an admin from switching a node. */
    private void announceOrWarn(Host node, Trigger trigger, Health reason) {
        try {
            steps.announce(node, trigger, reason);
        } catch (Refusal refusal) {
            restarts.events().add(EventLog.Kind.WARNING, node.name(), refusal.getMessage());
        }
    }

    /** A node whose operation was cancelled is not waited for. The guard then refuses the cut. */
    private boolean othersHaveShutDown(Outlet outlet, UpkeepRequest command) {
        return namedOn(outlet, command).stream()
                .flatMap(mac -> queue.find(mac).stream())
                .allMatch(operation -> operation.hasReached(Stage.SHUT_DOWN));
    }

    private void switchOnce(UpkeepRequest command, RolloutTurn turn, Consumer<Outlet> switching) {
        Outlet outlet = guard.outletOf(turn.mac());
        synchronized (locks.computeIfAbsent(outlet, first -> new Object())) {
            if (!queue.get(command, turn.mac()).hasReached(Stage.SWITCHED)) {
                switching.accept(outlet);
                synchronized (queue) {
                    advance(command, namedOn(outlet, command), Stage.SWITCHED);
                }
            }
        }
    }

    private List<Mac> namedOn(Outlet outlet, UpkeepRequest command) {
        return outlets.wiring().hostsOn(outlet).stream()
                .filter(mac -> queue.find(mac)
                        .filter(operation -> operation.command().equals(command))
                        .isPresent())
                .toList();
    }

    private String awaitStart(RolloutTurn turn, Set<String> failedBefore, String outcome) {
        restarts.devices().explainSilence(turn.mac(), Health.DOWN);
        restarts.events().add(EventLog.Kind.POWER, turn.host().name(), "Its power is on.");
        turn.await(
                "booting",
                "It has power, and did not answer",
                () -> readiness.device(turn.mac()).health() == Health.UP);
        readiness.requireHealth(turn, failedBefore);
        return outcome;
    }

    private String finish(RolloutTurn turn, Health health) {
        restarts.devices().explainSilence(turn.mac(), health);
        restarts.events()
                .add(
                        EventLog.Kind.POWER,
                        turn.host().name(),
                        health == Health.ASLEEP ? "It was idle, and is off until it is needed." : "Its power is off.");
        return health.toString();
    }

    private boolean isSilent(Mac node) {
        return readiness.device(node).health().isSilent();
    }

    private void advance(UpkeepRequest command, List<Mac> nodes, Stage stage) {
        queue.change(command, nodes, operation -> operation.at(stage));
    }
}
