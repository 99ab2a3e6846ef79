package org.scmt.daemon.master;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.StepId;
import org.scmt.daemon.ledger.StepRun;
import org.scmt.daemon.plan.Bookkeeping;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.TrialWait;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.steps.Step;
import org.scmt.daemon.steps.Trigger;

/** Takes a task forward, and keeps the ledger. */
public final class TaskRunner {
    private static final int RUN_AGAIN = 75;
    private static final int CONNECTION_LOST = 255;
    private static final int MAX_ATTEMPTS = 10;

    private final Ledger ledger;
    private final Shelf shelf;
    private final EventLog events;
    private final Runnable afterMasterStep;
    /** How often the step now due in a job has asked to run again, or lost its connection. */
    private final Map<Job.Key, Integer> attempts = new ConcurrentHashMap<>();

    enum Ending {
        ADVANCED,
        RUNS_AGAIN,
        FAILED,
        INTERRUPTED
    }

    public TaskRunner(Ledger ledger, Shelf shelf, EventLog events, Runnable afterMasterStep) {
        this.afterMasterStep = afterMasterStep;
        this.ledger = ledger;
        this.shelf = shelf;
        this.events = events;
    }

    /**
     * Runs the owed steps in a row, for as long as the plan holds. Those that follow a list go on even
     * if it has changed, or a list that keeps changing would starve the last of them.
     */
    Ending run(
            Task task,
            World world,
            Roster roster,
            Reach.Access access,
            Consumer<Step> starting,
            BooleanSupplier planHolds) {
        Job job = task.job();
        if (task.owed().isEmpty()) {
            note(task);
            return Ending.ADVANCED;
        }
        begin(task);
        StepRunner runner =
                new StepRunner(world, roster, job, access.shells(), job.runsOnNode() ? Shells.NODE : job.lane());
        for (Task.Owed owed : task.runnable()) {
            starting.accept(owed.step());
            Ending ending = runStep(task, owed, runner, access);
            // A retry that passes is fresh work again, which the next plan shows.
            if (ending != Ending.ADVANCED || task.failure() != null || !planHolds.getAsBoolean()) {
                return ending;
            }
        }
        return Ending.ADVANCED;
    }

    void tellOf(TrialWait held) {
        events.add(EventLog.Kind.CHANGE_HELD, null, held.complaint());
    }

    /** Finishes a job that owes no step. */
    void note(Task task) {
        Job job = task.job();
        begin(task);
        advance(job, () -> ledger.change(List.of(job.host().target()), page -> Bookkeeping.finish(job, page)));
    }

    private void begin(Task task) {
        Job job = task.job();
        if (job.trigger() == Trigger.MASTER_UNINSTALL) {
            ledger.change(ledger.pages().keySet(), page -> Bookkeeping.beginElsewhere(job, page));
        }
        ledger.change(
                List.of(job.host().target()),
                page -> Bookkeeping.beginTrials(job, task.trials(), Bookkeeping.begin(job, page)));
    }

    private Ending runStep(Task task, Task.Owed owed, StepRunner runner, Reach.Access access) {
        Job job = task.job();
        int attempt = attempts.merge(job.key(), 1, Integer::sum);
        // Whatever the step did last time may be undone from here on, even if we never hear how it ends.
        StepId id = job.idOf(owed.step());
        ledger.change(
                List.of(job.host().target()),
                page -> page.voiding((other, outcome) -> other.equals(id) && outcome.exit() == 0));
        StepRun.Begun begun = StepRun.begin(id, owed.digest());
        Result result;
        try {
            result = withExports(job, runner.run(owed.step(), attempt));
        } catch (IOException e) {
            if (attempt < MAX_ATTEMPTS) {
                return Ending.INTERRUPTED;
            }
            result = new Result(
                    CONNECTION_LOST,
                    "The connection was lost " + attempt
                            + " times in this step. One that reboots or moves the board must exit 75.\n");
        }
        if (result.exit() == RUN_AGAIN && attempt < MAX_ATTEMPTS) {
            access.reconnect().run();
            return Ending.RUNS_AGAIN;
        }
        attempts.remove(job.key());
        String output = result.output()
                + (result.exit() == RUN_AGAIN ? "It asked " + attempt + " times in a row to be run again.\n" : "");
        return record(task, owed, begun.end(result.exit(), output));
    }

    /** Before the step is recorded, so that no plan sees it done without what it exported. */
    private Result withExports(Job job, Result result) {
        if (job.runsOnNode()) {
            return result;
        }
        afterMasterStep.run();
        List<String> problems = shelf.rescanExports(job.owner().name());
        return problems.isEmpty() || job.trigger().isUninstall()
                ? result
                : new Result(1, result.output() + String.join("\n", problems));
    }

    private Ending record(Task task, Task.Owed owed, StepRun run) {
        Job job = task.job();
        String target = job.host().target();
        if (run.exit() != 0) {
            ledger.record(target, run, page -> page);
            if (task.failure() == null) {
                events.add(EventLog.Kind.STEP_FAILED, job.host().name(), Task.complaint(job, owed.step(), run.exit()));
            }
            return Ending.FAILED;
        }
        advance(job, () -> ledger.record(target, run, page -> Bookkeeping.pass(task, owed, page)));
        return Ending.ADVANCED;
    }

    private void advance(Job job, Runnable entry) {
        String target = job.host().target();
        boolean wasReady = ledger.page(target).hasPassed(Owner.CORE);
        entry.run();
        if (job.trigger() == Trigger.DEVICE_INIT
                && !wasReady
                && ledger.page(target).hasPassed(Owner.CORE)) {
            events.add(
                    EventLog.Kind.CONNECTED,
                    job.host().name(),
                    "It is ready, at " + job.host().address() + ".");
        }
    }
}
