package org.scmt.daemon.master.planner;

import java.util.List;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.steps.Step;

/**
 * Blocks a changed step on a node until another node has passed it.
 *
 * @param label the step's display name
 * @param nodes the nodes that are trying the step or, if it is held, the nodes that it failed on
 */
public record TrialWait(Step step, String label, List<String> nodes, boolean isHeld) {
    /** Describes a held step, and what to do about it. */
    public Problem problem() {
        return new Problem(
                label + " is held, as it failed on " + String.join(" and ", nodes),
                "read 'scmt log " + nodes.get(0) + "', then fix the step or its setting, and it continues by itself.");
    }

    public Task.Obstacle obstacle() {
        return isHeld
                ? new Task.Obstacle("waits, since " + problem().sentence(), false)
                : new Task.Obstacle("waits for the trial on " + nodes.get(0), true);
    }
}
