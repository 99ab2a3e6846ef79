package org.scmt.daemon.reports;

import java.util.stream.Stream;
import org.scmt.api.StepInfo;
import org.scmt.daemon.ledger.Outcome;
import org.scmt.daemon.ledger.StepRun;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.steps.Step;

/** Says how a step's latest run stands, now that the plan may have moved on. */
public record StepReport(Overview overview) {
    public StepInfo.State stateOf(Host host, StepRun run) {
        if (run.exit() == 0) {
            return StepInfo.State.DONE;
        }
        if (Stream.concat(overview.running().stream(), overview.retrying().stream())
                .anyMatch(now -> isSame(now.job(), now.step(), host, run))) {
            return StepInfo.State.RETRYING;
        }
        for (Task task : overview.tasks()) {
            if (task.owed().stream().anyMatch(owed -> isSame(task.job(), owed.step(), host, run))) {
                return task.failure() != null
                                && isSame(task.job(), task.owed().get(0).step(), host, run)
                        ? StepInfo.State.FAILED
                        : task.isBusy() ? StepInfo.State.RETRYING : StepInfo.State.WAITING;
            }
        }
        return stillCounts(host, run) ? StepInfo.State.FAILED : StepInfo.State.OBSOLETE;
    }

    private static boolean isSame(Job job, Step step, Host host, StepRun run) {
        return job.host().target().equals(host.target()) && job.idOf(step).equals(run.id());
    }

    /** A step of a command, such as upgrade, is never in the plan. Its failure stands until a retry voids it. */
    private boolean stillCounts(Host host, StepRun run) {
        Outcome outcome = overview.world().page(host).outcomes().get(run.id());
        return run.id().trigger().isOfCommand() && outcome != null && !outcome.isVoid();
    }
}
