package org.scmt.daemon.master.plugins;

import java.util.Map;
import org.scmt.daemon.master.scopes.NodeScope;

/**
 * The desired state of a plugin. It is kept after an uninstall, for nodes that are down at that time.
 *
 * @param settings the settings that differ from the defaults
 */
public record Install(String name, DesiredState desiredState, Map<String, String> settings, NodeScope scope) {
    public enum DesiredState {
        INSTALLED,
        UNINSTALLED,
        PURGED
    }

    public boolean isWanted() {
        return desiredState == DesiredState.INSTALLED;
    }

    public Install with(DesiredState changed) {
        return new Install(name, changed, settings, scope);
    }
}
