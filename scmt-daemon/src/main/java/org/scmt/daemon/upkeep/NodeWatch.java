package org.scmt.daemon.upkeep;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.api.NodeInfo;
import org.scmt.api.Phase;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.reports.NodeReport;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** How a node stands, for the upkeep that waits on it. */
public record NodeWatch(Reconciler reconciler) {
    Device device(Mac mac) {
        return reconciler.overview().picture().devices().stream()
                .filter(device -> device.mac().equals(mac) && device.enrolment() != null)
                .findAny()
                .orElseThrow(() -> Refusal.failed(mac + " is no node any more."));
    }

    Host host(Mac mac) {
        return Host.node(device(mac), reconciler.overview().plan());
    }

    /** Waits out a login, such as the one after the daemon's start. */
    Health health(Turn turn) {
        turn.await(
                "reconnecting",
                "It did not reconnect",
                () -> device(turn.mac()).health() == Health.DOWN || !isReturning(turn.mac()));
        return device(turn.mac()).health();
    }

    void awaitLink(Turn turn) {
        turn.await(
                "waiting for it to answer",
                "It did not come back",
                () -> device(turn.mac()).health() == Health.UP && !isReturning(turn.mac()));
    }

    private boolean isReturning(Mac mac) {
        return reconciler.overview().picture().logins().isReturning(device(mac));
    }

    /** A reboot in the middle of apt would leave work for the next one. */
    void awaitRest(Turn turn) {
        turn.await("waiting for its steps", "Its steps did not end", () -> isAtRest(turn.host()));
    }

    /** Until the master's steps have heard that it is a member, or is none. */
    void awaitAnnouncements(Turn turn) {
        turn.await(
                "telling the plugins",
                "The master's steps did not end",
                () -> reconciler.overview().tasks().stream()
                        .noneMatch(task -> task.isBusy() && announces(task.job(), turn.host())));
    }

    private static boolean announces(Job job, Host node) {
        return job.trigger() == Trigger.MASTER_MEMBERS || job.key().subject().equals(node.mac());
    }

    void requireHealth(Turn turn, Set<String> failedBefore) {
        turn.await(
                "waiting to be healthy",
                "It was not healthy",
                () -> device(turn.mac()).health() == Health.UP && isAtRest(turn.host()));
        if (!failedBefore.containsAll(failures(turn.mac()))) {
            throw Refusal.failed("It is not healthy: " + report(turn.mac()).error());
        }
    }

    /** The owners that have failed on it. */
    Set<String> failures(Mac mac) {
        NodeInfo node = report(mac);
        Map<String, Phase> phases = new HashMap<>(node.plugins());
        phases.put(Owner.CORE, node.phase());
        phases.values().removeIf(phase -> phase != Phase.FAILED);
        return phases.keySet();
    }

    private boolean isAtRest(Host host) {
        Overview overview = reconciler.overview();
        return Stream.concat(
                        overview.tasks().stream().filter(Task::isBusy).map(Task::job),
                        overview.running().stream().map(Overview.Running::job))
                .noneMatch(job -> job.host().target().equals(host.target()));
    }

    private NodeInfo report(Mac mac) {
        return new NodeReport(reconciler.overview()).of(device(mac));
    }
}
