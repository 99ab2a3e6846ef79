package org.scmt.api.nodes;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A board. It has no id or name before the first login.
 *
 * @param cluster the name of an observed cluster, or null for this cluster
 * @param stale whether that cluster is unreachable, so that this data is from when it was last seen
 */
public record NodeInfo(
        @Nullable Integer id,
        @Nullable String name,
        String mac,
        @Nullable String ip,
        Phase phase,
        Health health,
        boolean drained,
        List<String> groups,
        Map<String, Phase> plugins,
        @Nullable String error,
        @Nullable String cluster,
        boolean stale) {
    /** For a board of this cluster. */
    public NodeInfo(
            @Nullable Integer id,
            @Nullable String name,
            String mac,
            @Nullable String ip,
            Phase phase,
            Health health,
            boolean drained,
            List<String> groups,
            Map<String, Phase> plugins,
            @Nullable String error) {
        this(id, name, mac, ip, phase, health, drained, groups, plugins, error, null, false);
    }

    public NodeInfo in(String observed, boolean outOfReach) {
        return new NodeInfo(id, name, mac, ip, phase, health, drained, groups, plugins, error, observed, outOfReach);
    }

    /** The name, or the MAC until there is one, prefixed with the cluster if that is an observed one. */
    public String label() {
        return (cluster == null ? "" : cluster + "/") + (name != null ? name : mac);
    }
}
