package org.scmt.daemon.operations.upkeep;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.KeyGeneration;
import org.scmt.invoked.Refusal;

/** Changes a node's identity in every store, in one transaction. */
public record NodeRecords(
        Database database,
        Devices devices,

        Ledger ledger,
        KeyGeneration keys,
        Consumer<Runnable> withoutPlanning,
        AddressPlan plan) {
    public void renumber(Mac mac, int id) {
        commit(() -> {
            Device node = find(mac);
            Host host = Host.node(node, plan);
            return List.of(
                    devices.renumbering(node, id),

                    // The node is not a member until it has been set up with its new name.
                    ledger.changing(List.of(host.target()), hostLedger -> hostLedger.withSetup(StepOwner.CORE, false)));
        });
    }

    /** Unless the board was cleaned, the keys that it knows are rotated. */
    public void remove(Mac mac, boolean cleaned) {
        commit(() -> {
            Device device = find(mac);
            List<Host> node = nodeOf(mac);
            return List.of(
                    devices.removing(device),
                    ledger.discarding(node.stream().map(Host::target).toList()),
                    keys.advancingIf(!node.isEmpty() && !cleaned));
        });
    }

    /** The new board gives up any id of its own. The old board is unreachable, so the keys it knows are rotated. */
    public void replace(Mac node, Mac heir) {
        commit(() -> List.of(devices.replacing(find(node), heir), keys.advancingIf(true)));
    }

    private void commit(Supplier<List<TransactionPart>> changes) {
        withoutPlanning.accept(() -> {
            synchronized (devices) {
                synchronized (ledger) {
                    TransactionPart.commit(database, changes.get().toArray(TransactionPart[]::new));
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
}
