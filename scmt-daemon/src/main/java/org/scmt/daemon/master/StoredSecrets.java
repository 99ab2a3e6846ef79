package org.scmt.daemon.master;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Secrets;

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
        World world = reconciler.overview().world();
        // A step may have printed a setting before it was declared secret.
        Secrets secrets = world.secrets();
        if (!secrets.equals(hidden)) {
            ledger.editOutputs(secrets::hideIn);
            hidden = secrets;
            reconciler.wake();
        }
        world.catalog().plugins().forEach(plugin -> forgetSettings(plugin, world));
    }

    /** A node that is down gets the uninstall steps later. The other settings wait for it, and the secret ones do not. */
    private void forgetSettings(Owner plugin, World world) {
        Install install = world.installs().get(plugin.name());
        if (install == null
                || install.wish() != Install.Wish.PURGED
                || world.page(world.master()).hasBegun(plugin.name())) {
            return;
        }
        boolean needed =
                world.nodes().stream().anyMatch(node -> world.page(node.host()).hasBegun(plugin.name()));
        Map<String, String> kept = new TreeMap<>(needed ? install.settings() : Map.of());
        kept.entrySet().removeIf(setting -> Secrets.isSecret(plugin, setting.getKey(), setting.getValue()));
        synchronized (installs) {
            if (!kept.equals(install.settings()) && installs.all().equals(world.installs())) {
                installs.save(List.of(new Install(install.name(), install.wish(), kept, install.nodeIds())));
            }
        }
    }
}
