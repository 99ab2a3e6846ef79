package org.scmt.daemon.master.planner;

import java.util.List;
import java.util.Optional;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.invoked.Refusal;

/** Keeps two plugins that conflict off the same node. */
public final class Conflicts {
    private Conflicts() {}

    /** Refuses a state in which one of those plugins would share a node with a plugin that it conflicts with. */
    public static void requireNone(ClusterState state, List<StepOwner> plugins) {
        for (StepOwner plugin : plugins) {
            for (StepOwner rival : state.catalog().rivals(plugin)) {
                List<String> shared = state.nodes().stream()
                        .map(Node::host)
                        .filter(host -> state.wants(plugin, host) && state.wants(rival, host))
                        .map(Host::name)
                        .toList();
                if (!shared.isEmpty()) {
                    throw Refusal.badInput("Nothing was changed.\n" + plugin.name() + " and " + rival.name()
                            + " cannot share a node, and both would be on " + Text.line(NodeSets.fold(shared), 200)
                            + ". Give each its own nodes:\n  scmt install-plugin " + rival.name()
                            + " --on NODES\n  scmt install-plugin " + plugin.name() + " --on '@all!@" + rival.name()
                            + "'");
                }
            }
        }
    }

    /**
     * Returns the plugin that keeps this one off the host. Scopes can come to overlap later, as boards join or change
     * groups. The plugin that is on the node then stays.
     */
    static Optional<StepOwner> rivalOn(ClusterState state, StepOwner plugin, Host host) {
        HostLedger ledger = state.ledgerOf(host);
        if (ledger.hasBegun(plugin.name())) {
            return Optional.empty();
        }
        return state.catalog().rivals(plugin).stream()
                .filter(rival -> state.wants(rival, host) && (ledger.hasBegun(rival.name()) || yields(plugin, rival)))
                .findFirst();
    }

    /** On a node that has neither, the plugin that names the other gives way. If both do, the later name does. */
    private static boolean yields(StepOwner plugin, StepOwner rival) {
        return plugin.manifest().conflictsWith(rival.name())
                && (!rival.manifest().conflictsWith(plugin.name())
                        || plugin.name().compareTo(rival.name()) > 0);
    }
}
