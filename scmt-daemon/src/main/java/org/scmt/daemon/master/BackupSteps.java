package org.scmt.daemon.master;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.function.IOSupplier;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.steps.Step;
import org.scmt.daemon.steps.Trigger;

/** Runs the steps in which each owner says what of its own belongs in a backup. One call at a time. */
public record BackupSteps(Reach reach, Reconciler reconciler) implements IOSupplier<List<BackupSteps.Said>> {
    private static final String LANE = "_backup";

    public record Said(String step, Result result) {}

    @Override
    public List<Said> get() throws IOException {
        Overview overview = reconciler.overview();
        World world = overview.world();
        Shells shells = reach.to(world.master()).orElseThrow().shells();
        List<Said> said = new ArrayList<>();
        try {
            for (Owner owner : world.catalog().owners()) {
                Job job = new Job(world.master(), owner, Trigger.MASTER_BACKUP);
                for (Step step : world.wants(owner) ? job.steps() : List.<Step>of()) {
                    said.add(new Said(
                            job.label(step), new StepRunner(world, overview.roster(), job, shells, LANE).run(step, 1)));
                }
            }
        } finally {
            shells.closeLane(LANE);
        }
        return said;
    }
}
