package org.scmt.daemon.master.reconciler;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.ValidManifests;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.master.reports.ProgressReport;
import org.scmt.daemon.master.reports.WorkFilter;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.shell.Shells;

/** The real reconciler, database and Bash. Each node is a local shell with a folder of its own. */
public abstract class LocalCluster {
    final Map<String, Shells> hosts = new ConcurrentHashMap<>();
    final AtomicInteger reconnections = new AtomicInteger();

    @TempDir
    protected Path root;

    protected Database database;
    protected EventLog events;
    protected Devices devices;
    protected Installs installs;
    protected PluginScanner scanner;
    protected Ledger ledger;
    protected ShellLookup shells;
    protected UpkeepQueue upkeep;
    protected DeclarationStore declarations;
    protected NetbootStore netboot;
    protected Users users;
    protected StateReader reader;
    protected Reconciler reconciler;

    @BeforeEach
    protected void start() throws IOException {
        ChangeSignal changes = new ChangeSignal();
        Layout layout = new Layout(root);
        Scripts scripts = Fixtures.scripts();
        database = Database.embedded(root.resolve("database"));
        events = new EventLog(database);
        devices = Fixtures.devices(database, events, changes);
        installs = new Installs(database, changes);
        scanner = new PluginScanner(layout, installs, new ValidManifests(database), events, changes);
        ledger = new Ledger(database);
        upkeep = new UpkeepQueue(database, changes);
        shells = host -> Optional.of(new ShellLookup.Access(
                hosts.computeIfAbsent(
                        host.name(),
                        name -> new Shells(
                                Launcher.local(), scripts, host.isMaster() ? layout.data() : root.resolve(name))),
                reconnections::incrementAndGet));
        declarations = new DeclarationStore(database, changes);
        netboot = new NetbootStore(database, changes);
        users = new Users(database, changes);
        reader = new StateReader(
                () -> Fixtures.SETTINGS,
                Fixtures.MASTER,
                () -> Fixtures.KEYS,
                () -> Connector.Status.QUIET,
                Map::of,
                devices,
                ledger,
                installs,
                declarations,
                netboot,
                users,
                upkeep,
                scanner);
        reconciler = new Reconciler(reader, new TaskRunner(ledger, scanner, events, () -> {}), shells, changes);
        reconciler.start();
    }

    @AfterEach
    protected void stop() {
        reconciler.close();
        hosts.values().forEach(Shells::close);
        database.close();
    }

    /** In a script, LOG is a file that the test reads. */
    protected void step(String path, String script) {
        Fixtures.write(
                root.resolve("etc/scmt/" + path),
                script.replace("LOG", root.resolve("log").toString()));
        scanner.rescan();
    }

    protected void join(int board) {
        devices.noteLease(new Mac(board), Ipv4.parse("10.46.0." + board));
        devices.enrol(new Mac(board), "key", Facts.parse("cores 4"), address -> false);
        devices.setHealth(new Mac(board), Health.UP);
    }

    protected void install(String plugin) {
        installs.save(List.of(new Install(plugin, Install.DesiredState.INSTALLED, Map.of(), NodeScope.EVERYWHERE)));
    }

    protected List<String> log() throws IOException {
        return Files.exists(root.resolve("log")) ? Files.readAllLines(root.resolve("log")) : List.of();
    }

    protected List<String> settle() throws IOException {
        ProgressReport report = new ProgressReport(new WorkFilter(null, Set.of(), List.of()));
        await().atMost(Duration.ofMinutes(2)).until(() -> {
            report.news(reconciler.status());
            return report.isSettled();
        });
        return log();
    }

    protected NodeInfo node(int board) {
        return new NodeReport(reconciler.status())
                .of(devices.find(new Mac(board)).orElseThrow());
    }
}
