package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.LedgerUpdates;
import org.scmt.daemon.master.planner.Planner;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** Runs the core's master steps on a standby as it joins, so that taking over needs no apt. */
public record StandbySetup(StateReader reader, Shells shells) {
    public void run(Consumer<String> starting) throws IOException {
        // This machine may have been one of the pair before, and been purged since without the database hearing of it.
        Host master = reader.take().state().master();
        Stream.of(master, master.asNode()).map(Host::target).forEach(reader.ledger()::discard);
        for (Trigger trigger : List.of(Trigger.MASTER_INIT, Trigger.MASTER_NODES)) {
            ClusterState state = reader.take().state();
            HostLists lists = HostLists.of(state);
            for (Task task : Planner.plan(state, lists)) {
                StepGroup group = task.group();
                if (group.owner().isCore() && group.trigger() == trigger) {
                    run(task, new StepRunner(state, lists, group, shells, group.lane()), starting);
                }
            }
        }
    }

    private void run(Task task, StepRunner runner, Consumer<String> starting) throws IOException {
        StepGroup group = task.group();
        List<String> target = List.of(group.host().target());
        reader.ledger().change(target, ledger -> LedgerUpdates.begin(group, ledger));
        for (Task.PendingStep pending : task.pending()) {
            starting.accept(group.label(pending.step()));
            StepRun.Begun begun = StepRun.begin(group.idOf(pending.step()), pending.digest());
            Result result = runner.run(pending.step(), 1);
            reader.ledger().record(group.host().target(), begun.end(result.exit(), result.output()), ledger -> ledger);
            if (!result.passed()) {
                throw Refusal.failed(result.output().strip() + "\n" + group.label(pending.step())
                        + " failed. Fix that, and run the command again.");
            }
        }
        reader.ledger().change(target, ledger -> LedgerUpdates.finish(group, ledger));
    }
}
