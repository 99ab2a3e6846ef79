package org.scmt.daemon.upkeep;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.scmt.api.Mac;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.database.Change;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.devices.KeyGeneration;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Owner;
import org.scmt.invoked.Refusal;

/** Changes who a node is in every store, in one transaction. */
public record NodeRecords(
        Database database,
        Devices devices,
        Installs installs,
        Ledger ledger,
        KeyGeneration keys,
        Consumer<Runnable> unseenByPlans,
        AddressPlan plan) {
    public void renumber(Mac mac, int id) {
        commit(() -> {
            Device node = find(mac);
            Host host = Host.node(node, plan);
            return List.of(
                    devices.renumbering(node, id),
                    installs.renumbering(host.id(), id),
                    // It is no member until it goes by its new name.
                    ledger.changing(List.of(host.target()), page -> page.withSetup(Owner.CORE, false)));
        });
    }

    /** Unless the board was cleaned, the keys that it knows are changed. */
    public void remove(Mac mac, boolean cleaned) {
        commit(() -> {
            Device device = find(mac);
            List<Host> node = nodeOf(mac);
            return List.of(
                    devices.removing(device),
                    installs.forgettingNodes(idsOf(node)),
                    ledger.discarding(node.stream().map(Host::target).toList()),
                    keys.advancingIf(!node.isEmpty() && !cleaned));
        });
    }

    /** The heir gives up any id of its own. The old board is out of reach, so the keys that it knows are changed. */
    public void replace(Mac node, Mac heir) {
        commit(() -> List.of(
                devices.replacing(find(node), heir),
                installs.forgettingNodes(idsOf(nodeOf(heir))),
                keys.advancingIf(true)));
    }

    private void commit(Supplier<List<Change>> changes) {
        unseenByPlans.accept(() -> {
            synchronized (devices) {
                synchronized (installs) {
                    synchronized (ledger) {
                        Change.commit(database, changes.get().toArray(Change[]::new));
                    }
                }
            }
        });
    }

    private Device find(Mac mac) {
        return devices.find(mac).orElseThrow(() -> Refusal.failed(mac + " was removed."));
    }

    private List<Host> nodeOf(Mac mac) {
        return devices.find(mac).stream()
                .filter(device -> device.enrolment() != null)
                .map(device -> Host.node(device, plan))
                .toList();
    }

    private static Set<Integer> idsOf(List<Host> nodes) {
        return nodes.stream().map(Host::id).collect(Collectors.toSet());
    }
}
