package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** Runs single steps on the master with variables of their own, outside the plan and the log. */
public final class MasterLanes {
    private final ShellLookup shellLookup;
    private final Reconciler reconciler;
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public MasterLanes(ShellLookup shellLookup, Reconciler reconciler) {
        this.shellLookup = shellLookup;
        this.reconciler = reconciler;
    }

    /** Waits for the lane's earlier step. A lane's name starts with an underscore, which no plugin's does. */
    public Result run(String lane, StepGroup group, Step step, Map<String, String> variables) {
        synchronized (locks.computeIfAbsent(lane, first -> new Object())) {
            ClusterStatus status = reconciler.status();
            Shells shells = shellLookup.to(group.host()).orElseThrow().shells();
            try {
                return new StepRunner(status.state(), status.hostLists(), group, shells, lane).run(step, 1, variables);
            } catch (IOException e) {
                throw Refusal.failed(group.label(step) + " could not run: " + e.getMessage());
            }
        }
    }
}
