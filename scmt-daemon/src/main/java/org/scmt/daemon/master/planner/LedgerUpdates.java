package org.scmt.daemon.master.planner;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.Trial;
import org.scmt.daemon.master.steps.Trigger;

/** Computes how a host ledger changes when a step group begins or finishes. */
public final class LedgerUpdates {
    private LedgerUpdates() {}

    /** Whether a step group with no pending step is also marked as finished. */
    static boolean isSettled(StepGroup group, HostLedger ledger) {
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> ledger.hasPassed(group.owner().name());
            case MASTER_NEWNODE -> ledger.announcements().contains(group.subject());
            case MASTER_REMOVENODE, MASTER_UNINSTALL, DEVICE_UNINSTALL -> false;
            default -> true;
        };
    }

    /** Stored before the first step runs, so that even a half-finished step group is undone later. */
    public static HostLedger begin(StepGroup group, HostLedger ledger) {
        String owner = group.owner().name();
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT ->
                ledger.withSetup(owner, ledger.hasPassed(owner))
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.trigger().isUninstall());
            case MASTER_UNINSTALL, DEVICE_UNINSTALL ->
                undoSetUp(owner, ledger).withdrawing(told -> told.owner().equals(owner));
            case MASTER_NEWNODE -> ledger.announcing(requireNonNull(group.subject()));
            default -> ledger;
        };
    }

    /** An uninstall on the master voids each node's set-up, so a reinstall runs in full even on nodes now down. */
    public static HostLedger beginElsewhere(StepGroup group, HostLedger ledger) {
        return group.trigger() == Trigger.MASTER_UNINSTALL
                ? undoSetUp(group.owner().name(), ledger)
                : ledger;
    }

    /** Stored before the first step runs, so that the trials are known even if the node becomes unreachable. */
    public static HostLedger beginTrials(StepGroup group, List<Task.PendingStep> trials, HostLedger ledger) {
        HostLedger begun = ledger;
        for (Task.PendingStep pending : trials) {
            begun = begun.withTrial(group.idOf(pending.step()), new Trial(pending.version(), false));
        }
        return begun;
    }

    public static HostLedger pass(Task task, Task.PendingStep pending, HostLedger ledger) {
        StepId id = task.group().idOf(pending.step());
        HostLedger passed =
                new Trial(pending.version(), false).equals(ledger.trials().get(id))
                        ? ledger.withTrial(id, new Trial(pending.version(), true))
                        : ledger;
        return pending.equals(task.pending().get(task.pending().size() - 1)) ? finish(task.group(), passed) : passed;
    }

    public static HostLedger finish(StepGroup group, HostLedger ledger) {
        String owner = group.owner().name();
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> ledger.withSetup(owner, true);
            case MASTER_UNINSTALL, DEVICE_UNINSTALL -> ledger.without(owner);
            case MASTER_REMOVENODE -> {
                Announcement told = requireNonNull(group.subject());
                yield ledger.withdrawing(told::equals)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.subject().equals(told.mac()));
            }
            default -> ledger;
        };
    }

    /** Marks the owner's set-up as undone on this host, so that a later install runs it in full. */
    private static HostLedger undoSetUp(String owner, HostLedger ledger) {
        return ledger.hasBegun(owner)
                ? ledger.withSetup(owner, false)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && !id.trigger().isUninstall())
                : ledger;
    }
}
