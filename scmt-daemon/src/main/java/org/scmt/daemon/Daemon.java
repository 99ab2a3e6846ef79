package org.scmt.daemon;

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
import org.scmt.api.AlertSetup;
import org.scmt.api.Layout;
import org.scmt.api.Mac;
import org.scmt.daemon.access.Certificate;
import org.scmt.daemon.access.Tokens;
import org.scmt.daemon.access.Visits;
import org.scmt.daemon.actions.AlertActions;
import org.scmt.daemon.actions.BackupActions;
import org.scmt.daemon.actions.BenchmarkActions;
import org.scmt.daemon.actions.BugReportActions;
import org.scmt.daemon.actions.ClusterActions;
import org.scmt.daemon.actions.DeviceActions;
import org.scmt.daemon.actions.DoctorActions;
import org.scmt.daemon.actions.EventActions;
import org.scmt.daemon.actions.Listing;
import org.scmt.daemon.actions.MarkActions;
import org.scmt.daemon.actions.MetricActions;
import org.scmt.daemon.actions.PluginActions;
import org.scmt.daemon.actions.RelayActions;
import org.scmt.daemon.actions.Router;
import org.scmt.daemon.actions.RunActions;
import org.scmt.daemon.actions.StandbyActions;
import org.scmt.daemon.actions.TokenActions;
import org.scmt.daemon.actions.UninstallLosses;
import org.scmt.daemon.actions.UpkeepActions;
import org.scmt.daemon.actions.UserActions;
import org.scmt.daemon.actions.Watching;
import org.scmt.daemon.actions.WorkActions;
import org.scmt.daemon.alerts.Alerts;
import org.scmt.daemon.alerts.Channel;
import org.scmt.daemon.alerts.Outbox;
import org.scmt.daemon.alerts.Silences;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.backup.Backups;
import org.scmt.daemon.backup.Copies;
import org.scmt.daemon.backup.CopyKeys;
import org.scmt.daemon.backup.Daily;
import org.scmt.daemon.backup.Keepers;
import org.scmt.daemon.benchmarks.Scores;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.heartbeat.Heartbeat;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.history.Histories;
import org.scmt.daemon.links.ArpListener;
import org.scmt.daemon.links.Commands;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.links.Greeter;
import org.scmt.daemon.links.Keyring;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.master.BackupSteps;
import org.scmt.daemon.master.BugReport;
import org.scmt.daemon.master.Changes;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.master.Examination;
import org.scmt.daemon.master.Inspector;
import org.scmt.daemon.master.Preflight;
import org.scmt.daemon.master.Reach;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.master.RunningJobs;
import org.scmt.daemon.master.StoredSecrets;
import org.scmt.daemon.master.Survey;
import org.scmt.daemon.master.TaskRunner;
import org.scmt.daemon.monitor.Monitor;
import org.scmt.daemon.monitor.Samplers;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.runs.Runs;
import org.scmt.daemon.shell.CommandShells;
import org.scmt.daemon.shell.Launcher;
import org.scmt.daemon.shell.LocalDuplex;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.ssh.Ssh;
import org.scmt.daemon.standby.Mandate;
import org.scmt.daemon.standby.Pair;
import org.scmt.daemon.standby.Pairing;
import org.scmt.daemon.upkeep.Chores;
import org.scmt.daemon.upkeep.Draining;
import org.scmt.daemon.upkeep.NodeRecords;
import org.scmt.daemon.upkeep.NodeWatch;
import org.scmt.daemon.upkeep.Removal;
import org.scmt.daemon.upkeep.Renumbering;
import org.scmt.daemon.upkeep.Rolls;
import org.scmt.daemon.upkeep.Upkeep;
import org.scmt.daemon.web.WebServer;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;
import org.slf4j.LoggerFactory;

/** Builds every part, by constructor, and starts them. */
public final class Daemon implements AutoCloseable {
    private static final Duration LOOK_AT_FILES = Duration.ofSeconds(2);

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    private final Layout layout;
    private final Settings settings;
    private final Mandate mandate;
    private final AddressPlan plan;
    private final Scripts scripts;
    private final Stores stores;
    private final Whereabouts whereabouts;
    private final EventLog events;
    private final Keyring keyring;
    private final Links links = new Links();
    private final Connector connector;
    private final Wear wear;
    private final Reach reach;
    private final Survey survey;
    private final Reconciler reconciler;
    private final Histories histories;
    private final Monitor monitor;
    private final Rolls rolls;
    private final Federation federation;
    private final Listing listing;
    private final Tokens tokens;
    private final Visits visits;
    private final Router router;

    public Daemon(Layout layout, Settings settings, Mandate mandate) throws IOException {
        this.mandate = mandate;
        this.layout = layout;
        this.settings = settings;
        plan = settings.cluster().addresses();
        scripts = Scripts.load(layout.share().resolve("bootstrap"));
        Changes changes = new Changes();
        stores = own(Stores.open(layout, settings, changes));
        whereabouts = new Whereabouts(layout, settings, stores);
        whereabouts.requireNoLoss();
        stores.database().guardWith(mandate);
        if (settings.standbyAddress().isEmpty()) {
            Pair.dissolve(stores.database(), layout);
        }
        events = stores.events();

        keyring = new Keyring(layout, events);
        // One of two masters that has lost the cluster's address can then no longer talk to a node.
        Ssh ssh = own(new Ssh(Optional.of(plan.master()).filter(own -> plan.reserves())));
        Greeter greeter =
                new Greeter(ssh, keyring, scripts, stores.devices(), links, settings.cluster(), mandate::require);
        connector = own(new Connector(greeter, stores.devices(), links, events, plan, changes));
        wear = new Wear(links, scripts, changes);
        reach = Reach.through(
                own(new Shells(Launcher.local().guardedBy(mandate::require), scripts, layout.data())),
                links,
                connector);
        survey = stores.survey(settings, scripts, keyring.recoveryKey(), connector::status, wear::faults);
        reconciler = own(new Reconciler(
                survey, new TaskRunner(stores.ledger(), stores.shelf(), events, mandate::shareFiles), reach, changes));

        histories = own(new Histories(layout.data().resolve("metrics")));
        monitor = own(new Monitor(reconciler, own(new Samplers(links, wear, scripts)), histories));
        rolls = new Rolls(events);
        federation = own(new Federation(stores.database(), events, layout, keyring.clusterId()));
        listing =
                new Listing(reconciler, monitor, federation, settings.cluster().name());
        tokens = new Tokens(layout, stores.database());
        visits = new Visits(tokens, stores.database());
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

        Commands commands = new Commands(own(new CommandShells(LocalDuplex.starter(), scripts)), links);
        Errands errands = new Errands(reach, stores.ledger(), reconciler);
        offerDailyUse(commands, errands);
        offerUpkeep(errands).resume();
        Supplier<List<String>> slurmsWork =
                new Batch(layout, settings, stores, scripts, reconciler, commands).start(monitor, router, this::own);
        offerSetUp(alertActions::setup, offerSurvival(), slurmsWork);
        listen();

        own(new Heartbeat(stores.devices(), links, connector, plan)).start();
        own(new ArpListener(scripts, settings.cluster(), stores.devices(), connector))
                .start();
        reconciler.start();
        monitor.start(hosts -> alerts.review(hosts, rolls.atWork(), monitor.causes()));
        outbox.wake();
        followFiles();
    }

    private void offerSetUp(Supplier<AlertSetup> alerts, Copies copies, Supplier<List<String>> slurmsWork) {
        Shelf shelf = stores.shelf();
        Inspector inspector = new Inspector(reach);
        Consumer<Mac> tryAgain = mac -> {
            keyring.reload();
            wear.probe(mac);
            connector.hurry(mac, true);
        };
        new WorkActions(reconciler, stores.ledger(), shelf, stores.devices(), tryAgain).addTo(router);
        new PluginActions(
                        shelf,
                        stores.installs(),
                        stores.ledger(),
                        reconciler,
                        new Preflight(inspector),
                        new UninstallLosses(new RunningJobs(inspector), slurmsWork),
                        events)
                .addTo(router);
        DoctorActions doctor = new DoctorActions(
                reconciler,
                shelf,
                wear,
                new Examination(inspector),
                stores.database(),
                keyring,
                mandate,
                federation,
                alerts,
                copies::examine);
        doctor.addTo(router);
        new BugReportActions(reconciler, doctor, new BugReport(inspector, stores.ledger(), events, layout))
                .addTo(router);
        new EventActions(events).addTo(router);
        new TokenActions(tokens, visits, settings).addTo(router);
    }

    private void offerDailyUse(Commands commands, Errands errands) {
        new RunActions(new Runs(layout.data()), commands, reconciler, stores.users(), scripts, events).addTo(router);
        new UserActions(
                        stores.users(),
                        tokens,
                        commands,
                        keyring,
                        errands,
                        stores.admission(),
                        reconciler,
                        layout,
                        scripts)
                .addTo(router);
        new BenchmarkActions(
                        new Watching(rolls, events), errands, new Scores(stores.database()), reconciler, stores.shelf())
                .addTo(router);
    }

    private Upkeep offerUpkeep(Errands errands) {
        Devices devices = stores.devices();
        Backlog backlog = stores.backlog();
        NodeWatch watch = new NodeWatch(reconciler);
        Draining draining = new Draining(backlog, watch, errands, events);
        NodeRecords records = new NodeRecords(
                stores.database(),
                devices,
                stores.installs(),
                stores.ledger(),
                stores.keys(),
                reconciler::atOnce,
                plan);
        Renumbering renumbering = new Renumbering(records, watch, draining, reconciler, histories);
        Removal removal = new Removal(errands, watch, draining, records, histories, connector);
        Chores chores = new Chores(errands, watch, draining, backlog, links, events);
        Upkeep upkeep = own(new Upkeep(backlog, rolls, watch, chores, renumbering, removal));
        new UpkeepActions(new Watching(rolls, events), upkeep, renumbering, removal, reconciler, stores.shelf())
                .addTo(router);
        new MarkActions(devices, upkeep, reconciler, stores.shelf(), events).addTo(router);
        new DeviceActions(devices, connector, links, stores.admission(), records, upkeep, reconciler, listing, plan)
                .addTo(router);
        return upkeep;
    }

    private Copies offerSurvival() {
        Backups backups =
                new Backups(layout, stores.database(), settings.cluster().name(), new BackupSteps(reach, reconciler));
        new BackupActions(backups).addTo(router);
        new StandbyActions(new Pairing(layout, settings, stores.database()), mandate).addTo(router);
        own(new Daily(backups, settings.backup(), events)).start();
        Copies copies = own(new Copies(
                backups,
                new CopyKeys(keyring.recoveryKey()),
                keyring.clusterId(),
                () -> Keepers.of(reconciler.overview().world(), links)));
        copies.start();
        return copies;
    }

    private void listen() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        InvokedServer invoked = own(new InvokedServer(new InetSocketAddress(loopback, Protocol.PORT), router));
        WebServer web = own(new WebServer(router, tokens, visits));
        web.listen(new InetSocketAddress(loopback, Protocol.WEB_PORT), null);
        if (settings.remoteAddress().isPresent()) {
            own(new RemoteDoor(settings.remoteAddress().get(), Certificate.load(layout), invoked, web))
                    .open(events);
        }
    }

    private void followFiles() {
        Timers timers = own(new Timers("files"));
        timers.every(LOOK_AT_FILES, whereabouts::note);
        timers.every(LOOK_AT_FILES, stores.shelf()::rescanThoseInUse);
        timers.every(LOOK_AT_FILES, () -> {
            if (keyring.reloadIfEdited()) {
                connector.hurryThoseRefused();
            }
        });
        StoredSecrets secrets = new StoredSecrets(reconciler, stores.ledger(), stores.installs());
        timers.after(Duration.ZERO, secrets::tidy);
        timers.every(LOOK_AT_FILES, secrets::tidy);
        timers.every(Duration.ofMinutes(1), survey::discardStalePages);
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
