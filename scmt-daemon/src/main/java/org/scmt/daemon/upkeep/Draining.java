package org.scmt.daemon.upkeep;

import java.time.Duration;
import java.util.List;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.api.Text;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.backlog.Chore;
import org.scmt.daemon.backlog.Command;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Keeps new work from nodes, and waits for the work that they have. */
public record Draining(Backlog backlog, NodeWatch watch, Errands errands, EventLog events) {
    private static final Duration SOONEST = Duration.ofMillis(500);
    private static final Duration LATEST = Duration.ofSeconds(5);

    /** The nodes stay drained until their chores are removed. */
    void drain(Command command, Turn turn, List<Mac> nodes) {
        if (backlog.get(command, nodes.get(0)).stage() == Chore.Stage.WORKING) {
            return;
        }
        backlog.change(command, nodes, chore -> chore.at(Chore.Stage.DRAINING));
        for (Mac mac : nodes) {
            Turn its = turn.about(watch.host(mac));
            watch.awaitAnnouncements(its);
            if (!command.now()) {
                awaitJobs(command, its);
            }
        }
        backlog.change(command, nodes, chore -> chore.at(Chore.Stage.WORKING));
    }

    private void awaitJobs(Command command, Turn turn) {
        boolean hadJobs = false;
        for (int looks = 1; ; looks++) {
            backlog.get(command, turn.mac());
            // Jobs may outlast a pulled cable.
            if (hadJobs || command.kind().needsNode()) {
                watch.awaitLink(turn);
            } else if (watch.health(turn) != Health.UP) {
                return;
            }
            try {
                List<String> jobs = errands.ask(watch.host(turn.mac()), Trigger.DEVICE_JOBS);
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

    private void tellOf(List<String> jobs, Command command, Turn turn, boolean first) {
        String awaited = "waits for " + Text.line(String.join(", ", jobs), 300);
        turn.waiting().accept(awaited);
        if (first) {
            String name = turn.host().name();
            events.add(
                    EventLog.Kind.DRAINED,
                    name,
                    "Its " + command.kind().word() + " " + awaited + ". To call that off: scmt resume " + name);
        }
    }
}
