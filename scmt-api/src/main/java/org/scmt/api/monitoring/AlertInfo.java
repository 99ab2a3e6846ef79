package org.scmt.api.monitoring;

import org.jspecify.annotations.Nullable;

/**
 * A rule that holds on a host, or did.
 *
 * @param detail the values that set it off
 * @param cleared null while it is firing
 * @param cluster null unless it is one that this cluster observes
 * @param stale whether that cluster is out of reach, so that this is from when it was last seen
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
    /** Of this cluster. */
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

    /** The node, after its cluster if that is another. */
    public String label() {
        return cluster == null ? node : cluster + "/" + node;
    }
}
