package org.scmt.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A board. It has no id or name before the first login. */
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
        @Nullable String error) {
    /** Its name, or its MAC until it has one. */
    public String label() {
        return name != null ? name : mac;
    }
}
