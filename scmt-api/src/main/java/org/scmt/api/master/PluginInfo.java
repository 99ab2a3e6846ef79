package org.scmt.api.master;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A plugin, with the number of nodes on which it is in each phase.
 *
 * @param state available, installing (until the master and a node are ready), installed, failed (on the master or on every node),
 *     uninstalling or broken
 * @param on the nodes that it is limited to
 */
public record PluginInfo(
        String name,
        String description,
        String state,
        int ready,
        int provisioning,
        int failed,
        List<String> requires,
        Map<String, String> settings,
        @Nullable List<String> on,
        @Nullable String usage,
        List<String> problems) {}
