package org.scmt.daemon.app;

import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.BatchArea;
import org.scmt.daemon.federation.ClusterActions;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.federation.RelayActions;
import org.scmt.daemon.master.actions.PluginActions;
import org.scmt.daemon.master.actions.StepActions;
import org.scmt.daemon.master.actions.UninstallLosses;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.master.reconciler.BugReport;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.DoctorSteps;
import org.scmt.daemon.master.reconciler.OnDemandSteps;
import org.scmt.daemon.master.reconciler.Preflight;
import org.scmt.daemon.master.reconciler.ReadOnlySteps;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reconciler.RunningJobs;
import org.scmt.daemon.master.reconciler.ShellLookup;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.reconciler.StoredSecrets;
import org.scmt.daemon.master.reconciler.TaskRunner;
import org.scmt.daemon.monitoring.actions.MetricActions;
import org.scmt.daemon.monitoring.alerts.AlertActions;
import org.scmt.daemon.monitoring.alerts.Alerts;
import org.scmt.daemon.monitoring.alerts.Channel;
import org.scmt.daemon.monitoring.alerts.Outbox;
import org.scmt.daemon.monitoring.alerts.Silences;
import org.scmt.daemon.monitoring.events.EventActions;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.monitoring.sampling.HostListing;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.monitoring.sampling.Samplers;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.heartbeat.Heartbeat;
import org.scmt.daemon.nodes.links.ArpListener;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.nodes.links.NodeLogin;
import org.scmt.daemon.operations.benchmarks.BenchmarkActions;
import org.scmt.daemon.operations.benchmarks.Scores;
import org.scmt.daemon.operations.doctor.BugReportActions;
import org.scmt.daemon.operations.doctor.DoctorActions;
import org.scmt.daemon.operations.exec.RunActions;
import org.scmt.daemon.operations.exec.Runs;
import org.scmt.daemon.operations.membership.DeviceActions;
import org.scmt.daemon.operations.membership.GroupAndDrainActions;
import org.scmt.daemon.operations.upkeep.Draining;
import org.scmt.daemon.operations.upkeep.NodeReadiness;
import org.scmt.daemon.operations.upkeep.NodeRecords;
import org.scmt.daemon.operations.upkeep.Removal;
import org.scmt.daemon.operations.upkeep.Renumbering;
import org.scmt.daemon.operations.upkeep.RestartOperations;
import org.scmt.daemon.operations.upkeep.RolloutFollower;
import org.scmt.daemon.operations.upkeep.Rollouts;
import org.scmt.daemon.operations.upkeep.Upkeep;
import org.scmt.daemon.operations.upkeep.UpkeepActions;
import org.scmt.daemon.operations.users.UserActions;
import org.scmt.daemon.recovery.backup.BackupActions;
import org.scmt.daemon.recovery.backup.Backups;
import org.scmt.daemon.recovery.backup.CopyHolders;
import org.scmt.daemon.recovery.backup.CopyKeys;
import org.scmt.daemon.recovery.backup.DailyBackups;
import org.scmt.daemon.recovery.backup.NodeBackupCopies;
import org.scmt.daemon.recovery.standby.Leadership;
import org.scmt.daemon.recovery.standby.LeaseTable;
import org.scmt.daemon.recovery.standby.Pairing;
import org.scmt.daemon.recovery.standby.StandbyActions;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.LocalDuplex;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Certificate;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.daemon.rpc.router.TokenActions;
import org.scmt.daemon.rpc.web.TlsListener;
import org.scmt.daemon.rpc.web.WebServer;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Builds every part, by constructor, and starts them. */
public final class Daemon implements AutoCloseable {
    private static final Duration LOOK_AT_FILES = Duration.ofSeconds(2);

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final Layout layout;
    private final Settings settings;
    private final Leadership leadership;
    private final AddressPlan plan;
    private final Scripts scripts;
    private final Stores stores;
    private final EmptyDatabaseGuard emptyDatabaseGuard;
    private final EventLog events;
    private final Keyring keyring;
    private final Links links = new Links();
    private final Connector connector;
    private final DiskHealth diskHealth;
    private final ShellLookup shellLookup;
    private final StateReader stateReader;
    private final Reconciler reconciler;
    private final Histories histories;
    private final Monitor monitor;
    private final Rollouts rollouts;
    private final Federation federation;
    private final HostListing listing;
    private final Tokens tokens;
    private final BrowserSessions sessions;
    private final Router router;

    public Daemon(Layout layout, Settings settings, Leadership leadership) throws IOException {
        this.leadership = leadership;
        this.layout = layout;
        this.settings = settings;
        plan = settings.cluster().addresses();
        scripts = Scripts.load(layout.share().resolve("bootstrap"));
        ChangeSignal changes = new ChangeSignal();
        stores = own(Stores.open(layout, settings, changes));
        emptyDatabaseGuard = new EmptyDatabaseGuard(layout, settings, stores);
        emptyDatabaseGuard.requireNoLoss();
        stores.database().guardWith(leadership);
        if (settings.standbyAddress().isEmpty()) {
            LeaseTable.dissolve(stores.database(), layout);
        }
        events = stores.events();

        keyring = new Keyring(layout, events);
        // One of two masters that has lost the cluster's address can then no longer talk to a node.
        Ssh ssh = own(new Ssh(Optional.of(plan.master()).filter(own -> plan.reserves())));
        NodeLogin nodeLogin =
                new NodeLogin(ssh, keyring, scripts, stores.devices(), links, settings.cluster(), leadership::require);
        connector = own(new Connector(nodeLogin, stores.devices(), links, events, plan, changes));
        diskHealth = new DiskHealth(links, scripts, changes);
        shellLookup = ShellLookup.through(
                own(new Shells(Launcher.local().guardedBy(leadership::require), scripts, layout.data())),
                links,
                connector);
        stateReader = stores.survey(settings, scripts, keyring.recoveryKey(), connector::status, diskHealth::faults);
        reconciler = own(new Reconciler(
                stateReader, new TaskRunner(stores.ledger(), stores.scanner(), events, leadership::shareFiles), shellLookup, changes));

        histories = own(new Histories(layout.data().resolve("metrics")));
        monitor = own(new Monitor(reconciler, own(new Samplers(links, diskHealth, scripts)), histories));
        rollouts = new Rollouts(events);
        federation = own(new Federation(stores.database(), events, layout, keyring.clusterId()));
        listing =
                new HostListing(reconciler, monitor, federation, settings.cluster().name());
        tokens = new Tokens(layout, stores.database());
        sessions = new BrowserSessions(tokens, stores.database());
        router = new Router(tokens, events);
    }

    void noteTakeover() {
        events.add(
                EventLog.Kind.TAKEOVER,
                Host.MASTER,
                "The master at " + settings.standbyAddress().orElseThrow() + " has taken over.");
    }

    public void start() throws IOException {
        Outbox outbox =
                own(new Outbox(stores.database(), events, settings.cluster().name(), Channel.all(settings.alerts())));
        Silences silences = new Silences(stores.database());
        Alerts alerts = new Alerts(stores.database(), events, settings.alerts().rules(), silences, outbox);
        AlertActions alertActions = new AlertActions(alerts, silences, outbox, monitor, reconciler, federation);
        alertActions.addTo(router);
        new MetricActions(monitor, histories, alerts, listing).addTo(router);
        new ClusterActions(federation, listing, alerts).addTo(router);
        new RelayActions(federation, router, settings.cluster().name()).addTo();

        CommandShellLookup commandShells = new CommandShellLookup(own(new CommandShells(LocalDuplex.starter(), scripts)), links);
        OnDemandSteps onDemandSteps = new OnDemandSteps(shellLookup, stores.ledger(), reconciler);
        offerDailyUse(commandShells, onDemandSteps);
        offerUpkeep(onDemandSteps).resume();
        Supplier<List<String>> slurmsWork =
                new BatchArea(layout, settings, stores, scripts, reconciler, commandShells).start(monitor, router, this::own);
        offerSetUp(alertActions::setup, offerSurvival(), slurmsWork);
        listen();

        own(new Heartbeat(stores.devices(), links, connector, plan)).start();
        own(new ArpListener(scripts, settings.cluster(), stores.devices(), connector))
                .start();
        reconciler.start();
        monitor.start(hosts -> alerts.review(hosts, rollouts.atWork(), monitor.causes()));
        outbox.wake();
        followFiles();
    }

    private void offerSetUp(Supplier<AlertSetup> alerts, NodeBackupCopies copies, Supplier<List<String>> slurmsWork) {
        PluginScanner scanner = stores.scanner();
        ReadOnlySteps readOnlySteps = new ReadOnlySteps(shellLookup);
        Consumer<Mac> tryAgain = mac -> {
            keyring.reload();
            diskHealth.probe(mac);
            connector.hurry(mac, true);
        };
        new StepActions(reconciler, stores.ledger(), scanner, stores.devices(), tryAgain).addTo(router);
        new PluginActions(
                        scanner,
                        stores.installs(),
                        stores.ledger(),
                        reconciler,
                        new Preflight(readOnlySteps),
                        new UninstallLosses(new RunningJobs(readOnlySteps), slurmsWork),
                        events)
                .addTo(router);
        DoctorActions doctor = new DoctorActions(
                reconciler,
                scanner,
                diskHealth,
                new DoctorSteps(readOnlySteps),
                stores.database(),
                keyring,
                leadership,
                federation,
                alerts,
                copies::examine);
        doctor.addTo(router);
        new BugReportActions(reconciler, doctor, new BugReport(readOnlySteps, stores.ledger(), events, layout))
                .addTo(router);
        new EventActions(events).addTo(router);
        new TokenActions(tokens, sessions, settings).addTo(router);
    }

    private void offerDailyUse(CommandShellLookup commandShells, OnDemandSteps onDemandSteps) {
        new RunActions(new Runs(layout.data()), commandShells, reconciler, stores.users(), scripts, events).addTo(router);
        new UserActions(
                        stores.users(),
                        tokens,
                        commandShells,
                        keyring,
                        onDemandSteps,
                        stores.admission(),
                        reconciler,
                        layout,
                        scripts)
                .addTo(router);
        new BenchmarkActions(
                        new RolloutFollower(rollouts, events), onDemandSteps, new Scores(stores.database()), reconciler, stores.scanner())
                .addTo(router);
    }

    private Upkeep offerUpkeep(OnDemandSteps onDemandSteps) {
        Devices devices = stores.devices();
        UpkeepQueue upkeepQueue = stores.upkeepQueue();
        NodeReadiness watch = new NodeReadiness(reconciler);
        Draining draining = new Draining(upkeepQueue, watch, onDemandSteps, events);
        NodeRecords records = new NodeRecords(
                stores.database(),
                devices,
                stores.installs(),
                stores.ledger(),
                stores.keys(),
                reconciler::atOnce,
                plan);
        Renumbering renumbering = new Renumbering(records, watch, draining, reconciler, histories);
        Removal removal = new Removal(onDemandSteps, watch, draining, records, histories, connector);
        RestartOperations restartOperations = new RestartOperations(onDemandSteps, watch, draining, upkeepQueue, links, events);
        Upkeep upkeep = own(new Upkeep(upkeepQueue, rollouts, watch, restartOperations, renumbering, removal));
        new UpkeepActions(new RolloutFollower(rollouts, events), upkeep, renumbering, removal, reconciler, stores.scanner())
                .addTo(router);
        new GroupAndDrainActions(devices, upkeep, reconciler, stores.scanner(), events).addTo(router);
        new DeviceActions(devices, connector, links, stores.admission(), records, upkeep, reconciler, listing, plan)
                .addTo(router);
        return upkeep;
    }

    private NodeBackupCopies offerSurvival() {
        Backups backups =
                new Backups(layout, stores.database(), settings.cluster().name(), new BackupSteps(shellLookup, reconciler));
        new BackupActions(backups).addTo(router);
        new StandbyActions(new Pairing(layout, settings, stores.database()), leadership).addTo(router);
        own(new DailyBackups(backups, settings.backup(), events)).start();
        NodeBackupCopies copies = own(new NodeBackupCopies(
                backups,
                new CopyKeys(keyring.recoveryKey()),
                keyring.clusterId(),
                () -> CopyHolders.of(reconciler.clusterStatus().clusterState(), links)));
        copies.start();
        return copies;
    }

    private void listen() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InvokedServer invoked = own(new InvokedServer(new InetSocketAddress(loopback, Protocol.PORT), router));
        WebServer web = own(new WebServer(router, tokens, sessions));
        web.listen(new InetSocketAddress(loopback, Protocol.WEB_PORT), null);
        if (settings.remoteAddress().isPresent()) {
            own(new TlsListener(settings.remoteAddress().get(), Certificate.load(layout), invoked, web))
                    .open(events);
        }
    }

    private void followFiles() {
        Timers timers = own(new Timers("files"));
        timers.every(LOOK_AT_FILES, emptyDatabaseGuard::note);
        timers.every(LOOK_AT_FILES, stores.scanner()::rescanThoseInUse);
        timers.every(LOOK_AT_FILES, () -> {
            if (keyring.reloadIfEdited()) {
                connector.hurryThoseRefused();
            }
        });
        StoredSecrets secrets = new StoredSecrets(reconciler, stores.ledger(), stores.installs());
        timers.after(Duration.ZERO, secrets::tidy);
        timers.every(LOOK_AT_FILES, secrets::tidy);
        timers.every(Duration.ofMinutes(1), stateReader::discardStalePages);
    }

    private <T extends AutoCloseable> T own(T part) {
        parts.push(part);
        return part;
    }

    @Override
    public void close() {
        for (AutoCloseable part : parts) {
            try {
                part.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Daemon.class)
                        .warn("Could not close {}", part.getClass().getSimpleName(), e);
            }
        }
    }
}
