package org.scmt.daemon.master.planner;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A host that takes device steps, and how it is now.
 *
 * @param pending another card answers in its place, and waits for approval
 * @param setUpObstacle why it cannot take an install now
 * @param groups those that the admin has put it in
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
        /** It is to come back under its name. */
        FOR_A_WHILE,
        LEAVES_AFTER_JOBS,
        LEAVES_NOW
    }

    public boolean drained() {
        return drain != Drain.NONE;
    }
}
