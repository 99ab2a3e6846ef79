package org.scmt.daemon.master;

import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.scmt.api.base.Layout;
import org.scmt.api.base.RecoveryKey;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.planner.KeyMaterial;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.ValidManifests;
import org.scmt.daemon.master.reconciler.LocalMaster;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.devices.Admission;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.KeyGeneration;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.remote.shell.Scripts;

/** The database and all the stores in it. */
public record Stores(
        Database database,
        EventLog events,
        Admission admission,
        Devices devices,
        KeyGeneration keys,
        Ledger ledger,
        Installs installs,
        DeclarationStore declarations,
        NetbootStore netboot,
        Users users,
        UpkeepQueue upkeepQueue,
        PluginScanner scanner)
        implements AutoCloseable {
    public static Stores open(Layout layout, Supplier<Settings> settings, Runnable changed) throws IOException {
        Database database = Database.open(settings.get().database(), layout);
        EventLog events = new EventLog(database);
        Installs installs = new Installs(database, changed);
        Users users = new Users(database, changed);
        Admission admission = new Admission(
                database,
                () -> settings.get().admission(),
                () -> users.all().stream().anyMatch(User::isPresent));
        return new Stores(
                database,
                events,
                admission,
                new Devices(database, events, settings.get().cluster().addresses(), admission, changed),
                new KeyGeneration(database),
                new Ledger(database),
                installs,
                new DeclarationStore(database, changed),
                new NetbootStore(database, changed),
                users,
                new UpkeepQueue(database, changed),
                new PluginScanner(layout, installs, new ValidManifests(database), events, changed));
    }

    public StateReader reader(
            Supplier<Settings> settings,
            Scripts scripts,
            RecoveryKey recovery,
            Supplier<Connector.Status> logins,
            Supplier<Map<String, DiskHealth.Fault>> faults)
            throws IOException {
        return new StateReader(
                settings,
                LocalMaster.describe(scripts, settings.get().cluster()),
                () -> new KeyMaterial(recovery, keys.current()),
                logins,
                faults,
                devices,
                ledger,
                installs,
                declarations,
                netboot,
                users,
                upkeepQueue,
                scanner);
    }

    @Override
    public void close() {
        database.close();
    }
}
