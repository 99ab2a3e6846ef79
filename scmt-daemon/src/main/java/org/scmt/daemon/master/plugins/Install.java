package org.scmt.daemon.master.plugins;

import java.util.Map;
import java.util.TreeMap;
import org.scmt.api.operations.ApplyCalls.Reference;
import org.scmt.daemon.master.scopes.NodeScope;

/**
 * The desired state of a plugin. It is kept after an uninstall, for nodes that are down at that time.
 *
 * @param settings the settings that differ from the defaults
 * @param references where a cluster file got some of the settings from. These count as secrets.
 */
public record Install(
        String name,
        DesiredState desiredState,
        Map<String, String> settings,
        Map<String, Reference> references,
        NodeScope scope) {
    public enum DesiredState {
        INSTALLED,
        UNINSTALLED,
        PURGED
    }

    public Install {
        references = new TreeMap<>(references);
        references.keySet().retainAll(settings.keySet());
    }

    public Install(String name, DesiredState desiredState, Map<String, String> settings, NodeScope scope) {
        this(name, desiredState, settings, Map.of(), scope);
    }

    public boolean isWanted() {
        return desiredState == DesiredState.INSTALLED;
    }

    public Install with(DesiredState changed) {
        return new Install(name, changed, settings, references, scope);
    }
}
