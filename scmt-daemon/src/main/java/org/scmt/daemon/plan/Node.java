package org.scmt.daemon.plan;

import org.jspecify.annotations.Nullable;

/**
 * A host that takes device steps, and how it is now.
 *
 * @param pending another card answers in its place, and waits for approval
 * @param hindrance why it cannot take an install now
 */
public record Node(
        Host host, boolean up, boolean drained, boolean pending, int tenure, Task.@Nullable Obstacle hindrance) {}
