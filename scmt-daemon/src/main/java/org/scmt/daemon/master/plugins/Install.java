package org.scmt.daemon.master.plugins;

import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The desired state of a plugin. It is kept after an uninstall, for nodes that are down at that time.
 *
 * @param settings the settings that differ from the defaults
 * @param nodeIds the nodes that the plugin is limited to, where 0 is the master
 */
public record Install(
        String name,
        DesiredState desiredState,
        Map<String, String> settings,
        @Nullable Set<Integer> nodeIds) {
    public enum DesiredState {
        INSTALLED,
        UNINSTALLED,
        PURGED
    }

    public boolean isWanted() {
        return desiredState == DesiredState.INSTALLED;
    }

    public boolean covers(int nodeId) {
        return isWanted() && (nodeIds == null || nodeIds.contains(nodeId));
    }

    public Install with(DesiredState changed) {
        return new Install(name, changed, settings, nodeIds);
    }
}
