package org.scmt.daemon.master.planner;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A host that runs device steps, with its current state.
 *
 * @param pending an unapproved card answers in place of this node
 * @param setUpObstacle why nothing can be installed on it now
 * @param groups the groups that the admin has put it in
 */
public record Node(
        Host host,
        boolean up,
        Drain drain,
        boolean pending,
        int upCount,
        Task.@Nullable Obstacle setUpObstacle,
        Set<String> groups) {
    public enum Drain {
        NONE,
        /** The node will return under the same name. */
        FOR_A_WHILE,
        LEAVES_AFTER_JOBS,
        LEAVES_NOW
    }

    public boolean drained() {
        return drain != Drain.NONE;
    }
}
