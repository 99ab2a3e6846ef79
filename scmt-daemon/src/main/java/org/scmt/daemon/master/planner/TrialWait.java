package org.scmt.daemon.master.planner;

import java.util.List;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.steps.Step;

/**
 * Keeps a changed step from a node until another has passed it.
 *
 * @param label the step, as people are told of it
 * @param nodes those that are trying it or, if it is held, those that it failed on
 */
public record TrialWait(Step step, String label, List<String> nodes, boolean isHeld) {
    /** For a step that is held. */
    public Problem problem() {
        return new Problem(
                label + " is held, as it failed on " + String.join(" and ", nodes),
                "read 'scmt log " + nodes.get(0) + "', then mend the step or its setting, and it goes on by itself.");
    }

    public Task.Obstacle obstacle() {
        return isHeld
                ? new Task.Obstacle("waits, since " + problem().sentence(), false)
                : new Task.Obstacle("waits for the trial on " + nodes.get(0), true);
    }
}
