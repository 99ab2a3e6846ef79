package org.scmt.daemon.app;

import java.io.IOException;
import java.util.ArrayDeque;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.CurrentSettings;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.BatchArea;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.MasterArea;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.monitoring.MonitoringArea;
import org.scmt.daemon.nodes.NodesArea;
import org.scmt.daemon.operations.OperationsArea;
import org.scmt.daemon.recovery.RecoveryArea;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.recovery.standby.LeaseTable;
import org.scmt.daemon.rpc.RpcArea;
import org.scmt.daemon.rpc.router.Router;

/** Builds the areas from the bottom up, and starts them. */
public final class Daemon implements AutoCloseable {
    private final Leadership leadership;
    private final BaseArea base;
    private final EmptyDatabaseGuard emptyDatabaseGuard;
    private final RpcArea rpc;
    private final MasterArea master;
    private boolean hasTakenOver;

    public Daemon(Layout layout, CurrentSettings settings, Leadership leadership) throws IOException {
        this.leadership = leadership;
        ChangeSignal changes = new ChangeSignal();
        settings.onChange(changes);
        Stores stores = Stores.open(layout, settings, changes);
        base = new BaseArea(layout, settings, stores.database(), stores.events(), new ArrayDeque<>());
        emptyDatabaseGuard = new EmptyDatabaseGuard(layout, settings.get(), stores);
        emptyDatabaseGuard.requireNotEmptied();
        stores.database().guardWith(leadership);
        if (settings.get().standbyAddress().isEmpty()) {
            LeaseTable.dissolve(stores.database(), layout);
        }
        rpc = RpcArea.build(base);
        NodesArea nodes = NodesArea.build(base, stores.devices(), leadership::require, changes);
        master = MasterArea.build(base, nodes, stores, leadership::require, leadership::shareFiles, changes);
    }

    void noteTakeover() {
        hasTakenOver = true;
        base.events()
                .add(
                        EventLog.Kind.TAKEOVER,
                        Host.MASTER,
                        "The master at " + base.settings().standbyAddress().orElseThrow() + " has taken over.");
    }

    public void start() throws IOException {
        Router router = rpc.router();
        master.start();
        Federation federation = base.own(new Federation(
                base.database(),
                base.events(),
                base.layout(),
                master.nodes().keyring().clusterId()));
        MonitoringArea monitoring = MonitoringArea.build(master, federation, router);
        BatchArea batch = BatchArea.start(master, monitoring.monitor(), router, hasTakenOver);
        RecoveryArea recovery = RecoveryArea.start(master, leadership, router);
        OperationsArea operations = new OperationsArea(master, monitoring);
        operations.start(rpc, batch, recovery, federation);
        federation.addTo(router, base.clusterName(), monitoring::ownView);
        master.addTo(router, batch.unfinished()::describe);

        SettingsReload.start(base, router);
        rpc.listen();
        master.nodes().start();
        monitoring.start(operations::hostsAtWork);
        base.own(new Timers("database-guard")).every(BaseArea.RESCAN, emptyDatabaseGuard::note);
    }

    @Override
    public void close() {
        base.close();
    }
}
