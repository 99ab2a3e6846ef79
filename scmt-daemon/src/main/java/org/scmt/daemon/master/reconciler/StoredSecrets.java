package org.scmt.daemon.master.reconciler;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.Secrets;
import org.scmt.daemon.master.plugins.StepOwner;

/** Keeps secrets out of the stored output of steps, and deletes a purged plugin's settings once no step needs them. */
public final class StoredSecrets {
    private final Reconciler reconciler;
    private final Ledger ledger;
    private final Installs installs;
    private @Nullable Secrets hidden;

    public StoredSecrets(Reconciler reconciler, Ledger ledger, Installs installs) {
        this.reconciler = reconciler;
        this.ledger = ledger;
        this.installs = installs;
    }

    public synchronized void tidy() {
        ClusterState state = reconciler.state();
        // A step may have printed a setting before it was declared secret.
        Secrets secrets = state.secrets();
        if (!secrets.equals(hidden)) {
            ledger.editOutputs(secrets::hideIn);
            hidden = secrets;
            reconciler.wake();
        }
        state.catalog().plugins().forEach(plugin -> forgetSettings(plugin, state));
    }

    /** Deletes secret settings at once. The others are kept until down nodes have run the uninstall steps. */
    private void forgetSettings(StepOwner plugin, ClusterState state) {
        Install install = state.installs().get(plugin.name());
        if (install == null
                || install.desiredState() != Install.DesiredState.PURGED
                || state.ledgerOf(state.master()).hasBegun(plugin.name())) {
            return;
        }
        boolean needed = state.nodes().stream()
                .anyMatch(node -> state.ledgerOf(node.host()).hasBegun(plugin.name()));
        Map<String, String> kept = new TreeMap<>(needed ? install.settings() : Map.of());
        kept.entrySet().removeIf(setting -> Secrets.isSecret(plugin, setting.getKey(), setting.getValue()));
        kept.keySet().removeAll(install.references().keySet());
        synchronized (installs) {
            if (!kept.equals(install.settings()) && installs.all().equals(state.installs())) {
                installs.save(List.of(new Install(install.name(), install.desiredState(), kept, install.scope())));
            }
        }
    }
}
