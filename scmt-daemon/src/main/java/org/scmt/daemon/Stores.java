package org.scmt.daemon;

import java.io.IOException;
import java.util.Map;
import java.util.function.Supplier;
import org.scmt.api.Layout;
import org.scmt.api.RecoveryKey;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.devices.Admission;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.devices.KeyGeneration;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.master.Survey;
import org.scmt.daemon.master.ThisMaster;
import org.scmt.daemon.plan.Keys;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.users.User;
import org.scmt.daemon.users.Users;

/** The database, and everything that is kept in it. */
record Stores(
        Database database,
        EventLog events,
        Admission admission,
        Devices devices,
        KeyGeneration keys,
        Ledger ledger,
        Installs installs,
        Users users,
        Backlog backlog,
        Shelf shelf)
        implements AutoCloseable {
    static Stores open(Layout layout, Settings settings, Runnable changed) throws IOException {
        Database database = Database.open(settings.database(), layout);
        EventLog events = new EventLog(database);
        Installs installs = new Installs(database, changed);
        Users users = new Users(database, changed);
        Admission admission = new Admission(
                database, settings.admission(), () -> users.all().stream().anyMatch(User::isPresent));
        return new Stores(
                database,
                events,
                admission,
                new Devices(database, events, settings.cluster().addresses(), admission, changed),
                new KeyGeneration(database),
                new Ledger(database),
                installs,
                users,
                new Backlog(database, changed),
                new Shelf(layout, installs, events, changed));
    }

    Survey survey(
            Settings settings,
            Scripts scripts,
            RecoveryKey recovery,
            Supplier<Connector.Status> logins,
            Supplier<Map<String, Wear.Fault>> faults)
            throws IOException {
        return new Survey(
                settings,
                ThisMaster.describe(scripts, settings.cluster()),
                () -> new Keys(recovery, keys.current()),
                logins,
                faults,
                devices,
                ledger,
                installs,
                users,
                backlog,
                shelf);
    }

    @Override
    public void close() {
        database.close();
    }
}
