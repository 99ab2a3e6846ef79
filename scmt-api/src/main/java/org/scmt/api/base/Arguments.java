package org.scmt.api.base;

import org.jspecify.annotations.Nullable;

/** Arguments that actions of several areas take. Names here are part of the protocol. */
public final class Arguments {
    public record Nothing() {}

    /** No nodes means all of them. */
    public record Nodes(@Nullable String nodes) {}

    public record Chosen(String nodes) {}

    /** A node set, a condition such as temp>70 and a cluster, any of which may be left out. */
    public record Filter(
            @Nullable String nodes,
            @Nullable String where,
            @Nullable String cluster) {
        public Filter(@Nullable String nodes, @Nullable String where) {
            this(nodes, where, null);
        }
    }

    private Arguments() {}
}
