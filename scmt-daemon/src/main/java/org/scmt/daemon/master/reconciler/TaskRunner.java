package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.StepRun;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.LedgerUpdates;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.TrialWait;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;

/** Runs a task's steps, and updates the ledger. */
public final class TaskRunner {
    private static final int RUN_AGAIN = 75;
    private static final int CONNECTION_LOST = 255;
    private static final int MAX_ATTEMPTS = 10;

    private final Ledger ledger;
    private final PluginScanner scanner;
    private final EventLog events;
    private final Runnable afterMasterStep;
    /** How often each group's current step has asked to run again, or lost its connection. */
    private final Map<StepGroup.Key, Integer> attempts = new ConcurrentHashMap<>();

    enum Ending {
        ADVANCED,
        RUNS_AGAIN,
        FAILED,
        INTERRUPTED
    }

    public TaskRunner(Ledger ledger, PluginScanner scanner, EventLog events, Runnable afterMasterStep) {
        this.afterMasterStep = afterMasterStep;
        this.ledger = ledger;
        this.scanner = scanner;
        this.events = events;
    }

    /**
     * Runs the pending steps in order, while the plan is still valid. Steps that depend on a host list continue even if
     * it has changed, because a list that keeps changing would starve the last of them.
     */
    Ending run(
            Task task,
            ClusterState state,
            HostLists lists,
            ShellLookup.Access access,
            Consumer<Step> starting,
            BooleanSupplier planHolds) {
        StepGroup group = task.group();
        if (task.pending().isEmpty()) {
            note(task);
            return Ending.ADVANCED;
        }
        begin(task);
        StepRunner runner =
                new StepRunner(state, lists, group, access.shells(), group.runsOnNode() ? Shells.NODE : group.lane());
        for (Task.PendingStep pending : task.runnable()) {
            starting.accept(pending.step());
            Ending ending = runStep(task, pending, runner, access);
            // After a retry passes, the remaining steps are new work, which the next plan shows.
            if (ending != Ending.ADVANCED || task.failure() != null || !planHolds.getAsBoolean()) {
                return ending;
            }
        }
        return Ending.ADVANCED;
    }

    void tellOf(TrialWait held) {
        events.add(EventLog.Kind.CHANGE_HELD, null, held.problem().sentence());
    }

    /** Marks a group with no pending step as finished. */
    void note(Task task) {
        StepGroup group = task.group();
        begin(task);
        advance(
                group,
                () -> ledger.change(
                        List.of(group.host().target()), hostLedger -> LedgerUpdates.finish(group, hostLedger)));
    }

    private void begin(Task task) {
        StepGroup group = task.group();
        if (group.trigger() == Trigger.MASTER_UNINSTALL) {
            ledger.change(ledger.hostLedgers().keySet(), hostLedger -> LedgerUpdates.beginElsewhere(group, hostLedger));
        }
        ledger.change(
                List.of(group.host().target()),
                hostLedger -> LedgerUpdates.beginTrials(group, task.trials(), LedgerUpdates.begin(group, hostLedger)));
    }

    private Ending runStep(Task task, Task.PendingStep pending, StepRunner runner, ShellLookup.Access access) {
        StepGroup group = task.group();
        int attempt = attempts.merge(group.key(), 1, Integer::sum);
        // From here on, the step's earlier work may be undone, even if its result never arrives.
        StepId id = group.idOf(pending.step());
        ledger.change(
                List.of(group.host().target()),
                hostLedger -> hostLedger.voiding((other, outcome) -> other.equals(id) && outcome.exit() == 0));
        StepRun.Begun begun = StepRun.begin(id, pending.digest());
        Result result;
        try {
            result = withExports(group, runner.run(pending.step(), attempt));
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
        attempts.remove(group.key());
        String output = result.output()
                + (result.exit() == RUN_AGAIN ? "It asked " + attempt + " times in a row to be run again.\n" : "");
        return record(task, pending, begun.end(result.exit(), output));
    }

    /** Scans the exports before the step is recorded, so that no plan sees the step done without its exports. */
    private Result withExports(StepGroup group, Result result) {
        if (group.runsOnNode()) {
            return result;
        }
        afterMasterStep.run();
        List<String> problems = scanner.rescanExports(group.owner().name());
        return problems.isEmpty() || group.trigger().isUninstall()
                ? result
                : new Result(1, result.output() + String.join("\n", problems));
    }

    private Ending record(Task task, Task.PendingStep pending, StepRun run) {
        StepGroup group = task.group();
        String target = group.host().target();
        if (run.exit() != 0) {
            ledger.record(target, run, hostLedger -> hostLedger);
            if (task.failure() == null) {
                events.add(
                        EventLog.Kind.STEP_FAILED,
                        group.host().name(),
                        Task.problem(group, pending.step(), run.exit()).sentence());
            }
            return Ending.FAILED;
        }
        advance(group, () -> ledger.record(target, run, hostLedger -> LedgerUpdates.pass(task, pending, hostLedger)));
        return Ending.ADVANCED;
    }

    private void advance(StepGroup group, Runnable entry) {
        String target = group.host().target();
        boolean wasReady = ledger.page(target).hasPassed(StepOwner.CORE);
        entry.run();
        if (group.trigger() == Trigger.DEVICE_INIT
                && !wasReady
                && ledger.page(target).hasPassed(StepOwner.CORE)) {
            events.add(
                    EventLog.Kind.CONNECTED,
                    group.host().name(),
                    "It is ready, at " + group.host().address() + ".");
        }
    }
}
