package org.scmt.daemon.master.reports;

import java.util.stream.Stream;
import org.scmt.api.master.StepInfo;
import org.scmt.daemon.master.ledger.Outcome;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.steps.Step;

/** Reports the state of a step's latest run, compared with the current plan. */
public record StepReport(ClusterStatus status) {
    public StepInfo.State stateOf(Host host, StepRun run) {
        if (run.exit() == 0) {
            return StepInfo.State.DONE;
        }
        if (Stream.concat(status.running().stream(), status.retrying().stream())
                .anyMatch(now -> isSame(now.group(), now.step(), host, run))) {
            return StepInfo.State.RETRYING;
        }
        for (Task task : status.tasks()) {
            if (task.pending().stream().anyMatch(pending -> isSame(task.group(), pending.step(), host, run))) {
                return task.failure() != null
                                && isSame(task.group(), task.pending().get(0).step(), host, run)
                        ? StepInfo.State.FAILED
                        : task.isBusy() ? StepInfo.State.RETRYING : StepInfo.State.WAITING;
            }
        }
        return stillCounts(host, run) ? StepInfo.State.FAILED : StepInfo.State.OBSOLETE;
    }

    private static boolean isSame(StepGroup group, Step step, Host host, StepRun run) {
        return group.host().target().equals(host.target()) && group.idOf(step).equals(run.id());
    }

    /** An on-demand step, such as an upgrade, is never in the plan. Its failure counts until a retry voids it. */
    private boolean stillCounts(Host host, StepRun run) {
        Outcome outcome = status.state().ledgerOf(host).outcomes().get(run.id());
        return run.id().trigger().isOfCommand() && outcome != null && !outcome.isVoid();
    }
}
