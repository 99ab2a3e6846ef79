package org.scmt.daemon;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.scmt.api.Layout;
import org.scmt.api.Mac;
import org.scmt.daemon.access.Certificate;
import org.scmt.daemon.access.Tokens;
import org.scmt.daemon.actions.DeviceActions;
import org.scmt.daemon.actions.DoctorActions;
import org.scmt.daemon.actions.EventActions;
import org.scmt.daemon.actions.MarkActions;
import org.scmt.daemon.actions.PluginActions;
import org.scmt.daemon.actions.Router;
import org.scmt.daemon.actions.RunActions;
import org.scmt.daemon.actions.TokenActions;
import org.scmt.daemon.actions.UpkeepActions;
import org.scmt.daemon.actions.UserActions;
import org.scmt.daemon.actions.WorkActions;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.heartbeat.Heartbeat;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.links.Commands;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.links.Greeter;
import org.scmt.daemon.links.Keyring;
import org.scmt.daemon.links.Links;
import org.scmt.daemon.master.Changes;
import org.scmt.daemon.master.Errands;
import org.scmt.daemon.master.Examination;
import org.scmt.daemon.master.Inspector;
import org.scmt.daemon.master.Preflight;
import org.scmt.daemon.master.Reach;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.master.Survey;
import org.scmt.daemon.master.TaskRunner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.runs.Runs;
import org.scmt.daemon.shell.CommandShells;
import org.scmt.daemon.shell.Launcher;
import org.scmt.daemon.shell.LocalDuplex;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.ssh.Ssh;
import org.scmt.daemon.upkeep.Chores;
import org.scmt.daemon.upkeep.Renumbering;
import org.scmt.daemon.upkeep.Rolls;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;
import org.slf4j.LoggerFactory;

/** Builds every part, by constructor, and starts them. */
public final class Daemon implements AutoCloseable {
    private static final Duration LOOK_AT_FILES = Duration.ofSeconds(2);

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();

    public Daemon(Layout layout, Settings settings) throws IOException {
        AddressPlan plan = settings.cluster().addresses();
        Scripts scripts = Scripts.load(layout.share().resolve("bootstrap"));
        Changes changes = new Changes();

        Stores stores = own(Stores.open(layout, settings, changes));
        EventLog events = stores.events();
        Devices devices = stores.devices();
        Shelf shelf = stores.shelf();

        Keyring keyring = new Keyring(layout, events);
        Links links = new Links();
        Greeter greeter = new Greeter(own(new Ssh()), keyring, scripts, devices, links, settings.cluster());
        Connector connector = own(new Connector(greeter, devices, links, events, plan, changes));
        Heartbeat heartbeat = own(new Heartbeat(devices, links, connector, plan));
        Wear wear = own(new Wear(links, scripts, changes));

        Reach reach = Reach.through(own(new Shells(Launcher.local(), scripts, layout.data())), links, connector);
        Survey survey = stores.survey(settings, scripts, connector::status, wear::faults);
        Reconciler reconciler =
                own(new Reconciler(survey, new TaskRunner(stores.ledger(), shelf, events), reach, changes));
        Inspector inspector = new Inspector(reach);
        Consumer<Mac> tryAgain = mac -> {
            keyring.reload();
            wear.probe(mac);
            connector.hurry(mac, true);
        };

        Tokens tokens = new Tokens(layout, stores.database());
        Router router = new Router(tokens, events);
        new DeviceActions(devices, connector, links, stores.installs(), shelf, reconciler, plan).addTo(router);
        new WorkActions(reconciler, stores.ledger(), shelf, tryAgain).addTo(router);
        new PluginActions(shelf, stores.installs(), stores.ledger(), reconciler, new Preflight(inspector), events)
                .addTo(router);
        new DoctorActions(reconciler, shelf, wear, new Examination(inspector), stores.database(), keyring)
                .addTo(router);
        Commands commands = new Commands(own(new CommandShells(LocalDuplex.starter(), scripts)), links);
        new RunActions(new Runs(layout.data()), commands, reconciler, stores.users(), scripts, events).addTo(router);
        new MarkActions(devices, reconciler, shelf, events).addTo(router);
        new UserActions(stores.users(), tokens, commands, keyring, reconciler, layout).addTo(router);
        Chores chores = new Chores(new Errands(reach, stores.ledger(), reconciler), reconciler, links, events);
        Renumbering renumbering = new Renumbering(devices, stores.installs(), stores.ledger(), reconciler, plan);
        new UpkeepActions(new Rolls(events), chores, renumbering, reconciler, shelf, events).addTo(router);
        new EventActions(events).addTo(router);
        new TokenActions(tokens).addTo(router);
        InvokedServer server =
                own(new InvokedServer(new InetSocketAddress(InetAddress.getLoopbackAddress(), Protocol.PORT), router));
        if (settings.remoteAddress().isPresent()) {
            server.listenSecurely(settings.remoteAddress().get().atPort(Protocol.TLS_PORT), Certificate.load(layout));
        }

        heartbeat.start();
        wear.start();
        reconciler.start();
        Timers timers = own(new Timers("files"));
        timers.every(LOOK_AT_FILES, shelf::rescan);
        timers.every(LOOK_AT_FILES, () -> {
            if (keyring.reload()) {
                connector.hurryThoseRefused();
            }
        });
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
