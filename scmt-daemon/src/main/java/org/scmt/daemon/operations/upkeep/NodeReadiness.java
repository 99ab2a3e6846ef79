package org.scmt.daemon.operations.upkeep;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.invoked.Refusal;

/** Checks and waits for a node's state during upkeep. */
public record NodeReadiness(Reconciler reconciler) {
    Device device(Mac mac) {
        return reconciler.status().devices().stream()
                .filter(device -> device.mac().equals(mac) && device.enrolment() != null)
                .findAny()
                .orElseThrow(() -> Refusal.failed(mac + " is no longer a node."));
    }

    Host host(Mac mac) {
        return Host.node(device(mac), reconciler.status().plan());
    }

    /** Waits for a login in progress to finish, such as the one after the daemon starts. */
    Health health(RolloutTurn turn) {
        turn.await(
                "reconnecting",
                "It did not reconnect",
                () -> device(turn.mac()).health().isSilent() || !isReturning(turn.mac()));
        return device(turn.mac()).health();
    }

    void awaitLink(RolloutTurn turn) {
        turn.await(
                "waiting for it to answer",
                "It did not come back",
                () -> device(turn.mac()).health() == Health.UP && !isReturning(turn.mac()));
    }

    private boolean isReturning(Mac mac) {
        return reconciler.status().snapshot().logins().isReturning(device(mac));
    }

    /** Waits until the node is idle, because a reboot in the middle of apt would leave unfinished work. */
    void awaitRest(RolloutTurn turn) {
        turn.await("waiting for its steps", "Its steps did not end", () -> isAtRest(turn.host()));
    }

    /** Waits until the master's steps have handled the node's change of membership. */
    void awaitAnnouncements(RolloutTurn turn) {
        turn.await(
                "telling the plugins",
                "The master's steps did not end",
                () -> reconciler.status().tasks().stream()
                        .noneMatch(task -> task.isBusy() && announces(task.group(), turn.host())));
    }

    private static boolean announces(StepGroup group, Host node) {
        return group.trigger() == Trigger.MASTER_MEMBERS
                || group.key().subject().equals(node.mac());
    }

    void requireHealth(RolloutTurn turn, Set<String> failedBefore) {
        turn.await(
                "waiting to be healthy",
                "It was not healthy",
                () -> device(turn.mac()).health() == Health.UP && isAtRest(turn.host()));
        if (!failedBefore.containsAll(failures(turn.mac()))) {
            throw Refusal.failed("It is not healthy: " + report(turn.mac()).error());
        }
    }

    /** The step owners (the core or plugins) that have failed on the node. */
    Set<String> failures(Mac mac) {
        NodeInfo node = report(mac);
        Map<String, Phase> phases = new HashMap<>(node.plugins());
        phases.put(StepOwner.CORE, node.phase());
        phases.values().removeIf(phase -> phase != Phase.FAILED);
        return phases.keySet();
    }

    private boolean isAtRest(Host host) {
        ClusterStatus status = reconciler.status();
        return Stream.concat(
                        status.tasks().stream().filter(Task::isBusy).map(Task::group),
                        status.running().stream().map(ClusterStatus.Running::group))
                .noneMatch(group -> group.host().target().equals(host.target()));
    }

    private NodeInfo report(Mac mac) {
        return new NodeReport(reconciler.status()).of(device(mac));
    }
}
