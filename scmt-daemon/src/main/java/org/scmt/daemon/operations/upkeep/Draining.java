package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.scmt.api.base.Mac;
import org.scmt.api.base.Text;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.NodeOperation;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.invoked.Refusal;

/** Drains nodes, and waits for their running work to end. */
public record Draining(UpkeepQueue upkeepQueue, NodeReadiness readiness, OnDemandSteps steps, EventLog events) {
    private static final Duration SOONEST = Duration.ofMillis(500);
    private static final Duration LATEST = Duration.ofSeconds(5);

    /** The nodes stay drained until their operations are removed from the queue. */
    void drain(UpkeepRequest command, RolloutTurn turn, List<Mac> nodes) {
        if (upkeepQueue.get(command, nodes.get(0)).hasReached(NodeOperation.Stage.WORKING)) {
            return;
        }
        upkeepQueue.change(command, nodes, operation -> operation.at(NodeOperation.Stage.DRAINING));
        for (Mac mac : nodes) {
            RolloutTurn its = turn.about(readiness.host(mac));
            readiness.awaitAnnouncements(its);
            if (!command.now()) {
                awaitJobs(command, its);
            }
        }
        upkeepQueue.change(command, nodes, operation -> operation.at(NodeOperation.Stage.WORKING));
    }

    /** Like drain, but returns false at once if a job has reached the node. */
    boolean drainIfIdle(UpkeepRequest command, RolloutTurn turn) {
        List<Mac> node = List.of(turn.mac());
        if (!upkeepQueue.get(command, turn.mac()).hasReached(NodeOperation.Stage.WORKING)) {
            upkeepQueue.change(command, node, operation -> operation.at(NodeOperation.Stage.DRAINING));
            readiness.awaitAnnouncements(turn);
            if (readiness.health(turn) != Health.UP
                    || !jobsOn(turn.host(), command).isEmpty()) {
                return false;
            }
            upkeepQueue.change(command, node, operation -> operation.at(NodeOperation.Stage.WORKING));
        }
        return true;
    }

    private void awaitJobs(UpkeepRequest command, RolloutTurn turn) {
        boolean hadJobs = false;
        for (int looks = 1; ; looks++) {
            upkeepQueue.get(command, turn.mac());
            // Jobs may keep running on a node whose cable is pulled.
            if (hadJobs || command.kind().needsNode()) {
                readiness.awaitLink(turn);
            } else if (readiness.health(turn) != Health.UP) {
                return;
            }
            try {
                List<String> jobs = jobsOn(readiness.host(turn.mac()), command);
                if (jobs.isEmpty()) {
                    return;
                }
                tellOf(jobs, command, turn, !hadJobs);
                hadJobs = true;
            } catch (Refusal unknown) {
                turn.waiting().accept("waits, as its jobs are not known. " + unknown.getMessage());
            }
            Timers.sleep(Deadline.backOff(looks, SOONEST, LATEST).remaining());
        }
    }

    private List<String> jobsOn(Host node, UpkeepRequest command) {
        return steps.ask(
                node, Trigger.DEVICE_JOBS, Map.of("SCMT_UPKEEP", command.kind().word()));
    }

    private void tellOf(List<String> jobs, UpkeepRequest command, RolloutTurn turn, boolean first) {
        String awaited = "waits for " + Text.line(String.join(", ", jobs), 300);
        turn.waiting().accept(awaited);
        if (first) {
            String name = turn.host().name();
            String news = "Its " + command.kind().word() + " " + awaited + ". To cancel that: scmt resume " + name;
            events.add(EventLog.Kind.DRAINED, name, news);
        }
    }
}
