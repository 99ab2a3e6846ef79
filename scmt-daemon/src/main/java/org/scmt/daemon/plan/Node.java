package org.scmt.daemon.plan;

import org.jspecify.annotations.Nullable;

/**
 * A host that takes device steps, and how it is now.
 *
 * @param hindrance why it cannot take an install now
 */
public record Node(Host host, boolean up, boolean drained, int tenure, Task.@Nullable Obstacle hindrance) {}
