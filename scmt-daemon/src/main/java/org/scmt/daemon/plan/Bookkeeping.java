package org.scmt.daemon.plan;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.scmt.daemon.ledger.Announcement;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.ledger.StepId;
import org.scmt.daemon.ledger.Trial;
import org.scmt.daemon.steps.Trigger;

/** What beginning and finishing a job do to its host's page. */
public final class Bookkeeping {
    private Bookkeeping() {}

    /** Whether a job that owes no step is also marked as finished. */
    static boolean isSettled(Job job, Page page) {
        return switch (job.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> page.hasPassed(job.owner().name());
            case MASTER_NEWNODE -> page.announcements().contains(job.subject());
            case MASTER_REMOVENODE, MASTER_UNINSTALL, DEVICE_UNINSTALL -> false;
            default -> true;
        };
    }

    /** Stored before the first step runs, so that even half a job is undone later. */
    public static Page begin(Job job, Page page) {
        String owner = job.owner().name();
        return switch (job.trigger()) {
            case MASTER_INIT, DEVICE_INIT ->
                page.withSetup(owner, page.hasPassed(owner))
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.trigger().isUninstall());
            case MASTER_UNINSTALL, DEVICE_UNINSTALL ->
                undoSetUp(owner, page).withdrawing(told -> told.owner().equals(owner));
            case MASTER_NEWNODE -> page.announcing(requireNonNull(job.subject()));
            default -> page;
        };
    }

    /** What nodes got from the master's half goes with it, so a reinstall runs in full on those that are down too. */
    public static Page beginElsewhere(Job job, Page page) {
        return job.trigger() == Trigger.MASTER_UNINSTALL ? undoSetUp(job.owner().name(), page) : page;
    }

    /** Stored before the first step runs, so that a node which goes silent is known to have got them. */
    public static Page beginTrials(Job job, List<Task.Owed> trials, Page page) {
        Page begun = page;
        for (Task.Owed owed : trials) {
            begun = begun.withTrial(job.idOf(owed.step()), new Trial(owed.version(), false));
        }
        return begun;
    }

    public static Page pass(Task task, Task.Owed owed, Page page) {
        StepId id = task.job().idOf(owed.step());
        Page passed = new Trial(owed.version(), false).equals(page.trials().get(id))
                ? page.withTrial(id, new Trial(owed.version(), true))
                : page;
        return owed.equals(task.owed().get(task.owed().size() - 1)) ? finish(task.job(), passed) : passed;
    }

    public static Page finish(Job job, Page page) {
        String owner = job.owner().name();
        return switch (job.trigger()) {
            case MASTER_INIT, DEVICE_INIT -> page.withSetup(owner, true);
            case MASTER_UNINSTALL, DEVICE_UNINSTALL -> page.without(owner);
            case MASTER_REMOVENODE -> {
                Announcement told = requireNonNull(job.subject());
                yield page.withdrawing(told::equals)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && id.subject().equals(told.mac()));
            }
            default -> page;
        };
    }

    /** The owner's set-up no longer holds here, and would run in full if it were wanted again. */
    private static Page undoSetUp(String owner, Page page) {
        return page.hasBegun(owner)
                ? page.withSetup(owner, false)
                        .voiding((id, outcome) ->
                                id.owner().equals(owner) && !id.trigger().isUninstall())
                : page;
    }
}
