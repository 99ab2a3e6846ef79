package org.scmt.api.monitoring;

import org.jspecify.annotations.Nullable;

/**
 * An alert that is firing or has cleared.
 *
 * @param detail the values that triggered it
 * @param cleared null while it is firing
 * @param cluster the name of an observed cluster, or null for this cluster
 * @param stale whether that cluster is unreachable, so that this data is from when it was last seen
 */
public record AlertInfo(
        String rule,
        String node,
        String state,
        String message,
        String detail,
        String fired,
        @Nullable String cleared,
        boolean silenced,
        @Nullable String cluster,
        boolean stale) {
    /** For an alert of this cluster. */
    public AlertInfo(
            String rule,
            String node,
            String state,
            String message,
            String detail,
            String fired,
            @Nullable String cleared,
            boolean silenced) {
        this(rule, node, state, message, detail, fired, cleared, silenced, null, false);
    }

    public AlertInfo in(String observed, boolean outOfReach) {
        return new AlertInfo(rule, node, state, message, detail, fired, cleared, silenced, observed, outOfReach);
    }

    /** The node's name, prefixed with its cluster if that is an observed one. */
    public String label() {
        return cluster == null ? node : cluster + "/" + node;
    }
}
