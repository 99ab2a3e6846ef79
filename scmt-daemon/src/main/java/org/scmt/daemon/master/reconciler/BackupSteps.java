package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;

/** Runs the steps in which each owner declares what to back up. Only one call may run at a time. */
public record BackupSteps(ShellLookup shellLookup, Reconciler reconciler)
        implements IOSupplier<List<BackupSteps.Declared>> {
    private static final String LANE = "_backup";

    public record Declared(String step, Result result) {}

    @Override
    public List<Declared> get() throws IOException {
        ClusterStatus status = reconciler.status();
        ClusterState state = status.state();
        Shells shells = shellLookup.to(state.master()).orElseThrow().shells();
        List<Declared> declared = new ArrayList<>();
        try {
            for (StepOwner owner : state.catalog().owners()) {
                StepGroup group = new StepGroup(state.master(), owner, Trigger.MASTER_BACKUP);
                if (owner.isMissing() && state.wants(owner)) {
                    declared.add(new Declared(
                            "The plugin " + owner.name(),
                            new Result(1, owner.problems().get(0))));
                }
                for (Step step : state.wants(owner) ? group.steps() : List.<Step>of()) {
                    declared.add(new Declared(
                            group.label(step),
                            new StepRunner(state, status.hostLists(), group, shells, LANE).run(step, 1)));
                }
            }
        } finally {
            shells.closeLane(LANE);
        }
        return declared;
    }
}
