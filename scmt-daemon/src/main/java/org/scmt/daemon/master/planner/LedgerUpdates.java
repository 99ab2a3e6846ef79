package org.scmt.daemon.master.planner;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.Trial;
import org.scmt.daemon.master.steps.Trigger;

/** What beginning and finishing a job do to its host's page. */
public final class LedgerUpdates {
    private LedgerUpdates() {}

    /** Whether a job that owes no step is also marked as finished. */
    static boolean isSettled(StepGroup group, HostLedger hostLedger) {
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> hostLedger.hasPassed(group.owner().name());
            case MASTER_NEWNODE -> hostLedger.announcements().contains(group.subject());
            case MASTER_REMOVENODE, MASTER_UNINSTALL, DEVICE_UNINSTALL -> false;
            default -> true;
        };
    }

    /** Stored before the first step runs, so that even half a job is undone later. */
    public static HostLedger begin(StepGroup group, HostLedger hostLedger) {
        String owner = group.owner().name();
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT ->
                hostLedger
                        .withSetup(owner, hostLedger.hasPassed(owner))
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.trigger().isUninstall());
            case MASTER_UNINSTALL, DEVICE_UNINSTALL ->
                undoSetUp(owner, hostLedger).withdrawing(told -> told.owner().equals(owner));
            case MASTER_NEWNODE -> hostLedger.announcing(requireNonNull(group.subject()));
            default -> hostLedger;
        };
    }

    /** What nodes got from the master's half goes with it, so a reinstall runs in full on those that are down too. */
    public static HostLedger beginElsewhere(StepGroup group, HostLedger hostLedger) {
        return group.trigger() == Trigger.MASTER_UNINSTALL
                ? undoSetUp(group.owner().name(), hostLedger)
                : hostLedger;
    }

    /** Stored before the first step runs, so that a node which goes silent is known to have got them. */
    public static HostLedger beginTrials(StepGroup group, List<Task.PendingStep> trials, HostLedger hostLedger) {
        HostLedger begun = hostLedger;
        for (Task.PendingStep pending : trials) {
            begun = begun.withTrial(group.idOf(pending.step()), new Trial(pending.version(), false));
        }
        return begun;
    }

    public static HostLedger pass(Task task, Task.PendingStep pending, HostLedger hostLedger) {
        StepId id = task.group().idOf(pending.step());
        HostLedger passed =
                new Trial(pending.version(), false).equals(hostLedger.trials().get(id))
                        ? hostLedger.withTrial(id, new Trial(pending.version(), true))
                        : hostLedger;
        return pending.equals(task.pending().get(task.pending().size() - 1)) ? finish(task.group(), passed) : passed;
    }

    public static HostLedger finish(StepGroup group, HostLedger hostLedger) {
        String owner = group.owner().name();
        return switch (group.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> hostLedger.withSetup(owner, true);
            case MASTER_UNINSTALL, DEVICE_UNINSTALL -> hostLedger.without(owner);
            case MASTER_REMOVENODE -> {
                Announcement told = requireNonNull(group.subject());
                yield hostLedger
                        .withdrawing(told::equals)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.subject().equals(told.mac()));
            }
            default -> hostLedger;
        };
    }

    /** The owner's set-up no longer holds here, and would run in full if it were wanted again. */
    private static HostLedger undoSetUp(String owner, HostLedger hostLedger) {
        return hostLedger.hasBegun(owner)
                ? hostLedger
                        .withSetup(owner, false)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && !id.trigger().isUninstall())
                : hostLedger;
    }
}
