package org.scmt.daemon.master.planner;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A host that runs device steps, with its current state.
 *
 * @param pending an unapproved card answers in place of this node
 * @param setUpObstacle why nothing can be installed on it now
 */
public record Node(
        Host host, boolean up, Drain drain, boolean pending, int upCount, Task.@Nullable Obstacle setUpObstacle) {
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

    public Set<String> groups() {
        return host.groups();
    }

    public Node withHost(Host changed) {
        return new Node(changed, up, drain, pending, upCount, setUpObstacle);
    }
}
