package org.scmt.daemon.master;

import java.util.List;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.TrialWait;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.steps.Step;

/**
 * How everything stood at one review.
 *
 * @param listsPending the roster is about to change
 * @param running the steps under way, besides unasked retries
 * @param retrying the unasked retries under way
 */
public record Overview(
        Survey.Picture picture,
        Roster roster,
        boolean listsPending,
        List<Task> tasks,
        List<Running> running,
        List<Running> retrying) {
    public record Running(Job job, Step step) {}

    public World world() {
        return picture.world();
    }

    /** The changes that failed their trial, and that other nodes are kept from. */
    public List<TrialWait> held() {
        return tasks.stream()
                .map(Task::trialWait)
                .filter(wait -> wait != null && wait.isHeld())
                .distinct()
                .toList();
    }

    public AddressPlan plan() {
        return world().settings().cluster().addresses();
    }
}
