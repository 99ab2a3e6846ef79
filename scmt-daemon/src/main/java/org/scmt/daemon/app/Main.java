package org.scmt.daemon.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.CredentialsReader;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.master.Stores;
import org.scmt.daemon.master.reconciler.PortCheck;
import org.scmt.daemon.master.reconciler.StandbySetup;
import org.scmt.daemon.master.reconciler.StateReader;
import org.scmt.daemon.master.reconciler.Teardown;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Keyring;
import org.scmt.daemon.recovery.backup.CopyFetcher;
import org.scmt.daemon.recovery.backup.CopyKeys;
import org.scmt.daemon.recovery.backup.Restore;
import org.scmt.daemon.recovery.standby.StandbyJoin;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.shell.Shells;
import org.scmt.invoked.Refusal;

/** The entry point: scmtd [--check]. The other arguments are for scmt init, restore, standby, systemd and the package. */
public final class Main {
    /** systemd does not restart the daemon after this exit status. */
    private static final int BAD_SETTINGS = 78;

    private Main() {}

    public static void main(String[] arguments) throws InterruptedException {
        try {
            Layout layout = Layout.of(System.getenv());
            if (arguments.length == 5 && arguments[0].equals("--restore")) {
                restore(layout, arguments[1], arguments[2], arguments[3], Boolean.parseBoolean(arguments[4]))
                        .forEach(System.out::println);
                return;
            }
            if (arguments.length == 3 && arguments[0].equals("--join")) {
                join(layout, Path.of(arguments[1]), arguments[2]);
                return;
            }
            switch (arguments.length == 0 ? "" : arguments[0]) {
                case "" -> new Startup(layout).serve();
                case "--reload" -> ReloadClient.reload(layout);
                case "--check", "--check-default-route" ->
                    check(List.of(arguments), layout, SettingsReader.read(layout.etc()));
                case "--teardown" ->
                    withSteps(
                            layout,
                            SettingsReader.read(layout.etc()),
                            (reader, shells) ->
                                    new Teardown(reader, shells).run().forEach(System.err::println));
                default -> throw Refusal.badInput("usage: scmtd [--check]");
            }
        } catch (Refusal refusal) {
            System.err.println(refusal.getMessage());
            System.exit(refusal.code() == Refusal.Code.BAD_INPUT ? BAD_SETTINGS : 1);
        } catch (IOException e) {
            System.err.println("scmtd cannot go on: " + e);
            System.exit(1);
        } catch (JdbiException e) {
            System.err.println("scmtd cannot go on, as its database fails: " + Database.causeOf(e));
            System.exit(1);
        }
    }

    /** Checks the configuration files. Given an interface, also checks the ports and that conf.d names no other. */
    private static void check(List<String> arguments, Layout layout, Settings settings) throws IOException {
        List<Credential> credentials = CredentialsReader.read(layout.credentials());
        Settings.Cluster cluster = settings.cluster();
        if (arguments.size() == 2 && !arguments.get(1).equals(cluster.networkInterface())) {
            throw Refusal.badInput("A file in " + layout.etc().resolve("conf.d") + " sets cluster.interface to "
                    + cluster.networkInterface() + ". Change or remove that line.");
        }
        AddressPlan plan = cluster.addresses();
        if (arguments.get(0).equals("--check-default-route") && plan.reserves() && !cluster.allowDefaultRoute()) {
            throw Refusal.badInput(cluster.networkInterface()
                    + " carries the default route. A DHCP server there can take that whole network offline. "
                    + "Name the interface that leads only to the boards, or add --force if you are sure. "
                    + "To leave that network's own DHCP server in charge, set dhcp.server to external.");
        }
        if (arguments.size() == 2) {
            PortCheck.requireFreePorts(layout, settings);
        }
        System.out.println("The master is " + plan.master() + " on " + cluster.networkInterface() + ", with room for "
                + Text.count(plan.highestId(), "node") + " in " + plan.network() + ". New boards are tried as: "
                + credentials.stream().map(Credential::user).distinct().collect(Collectors.joining(", ")) + ".");
    }

    /** Restores from a file, or from a named copy on the nodes. Reads the recovery key from standard input. */
    private static List<String> restore(Layout layout, String what, String source, String port, boolean force)
            throws IOException {
        Restore restore = new Restore(layout, unlessEmpty(port), force, Main::stopService);
        return switch (what) {
            case "all" -> restore.from(Path.of(source), true);
            case "no-user-files" -> restore.from(Path.of(source), false);
            case "only-user-files" -> restore.userFilesFrom(Path.of(source));
            case "only-plugin-data" -> restore.pluginDataFrom(Path.of(source));
            case "from-nodes" -> {
                CopyKeys keys = new CopyKeys(RecoveryKey.parse(new String(System.in.readAllBytes(), UTF_8)));
                yield restore.fromNodes(new CopyFetcher(layout, port, keys), unlessEmpty(source));
            }
            default -> throw Refusal.badInput("Use: scmt restore");
        };
    }

    private static Optional<String> unlessEmpty(String argument) {
        return Optional.of(argument).filter(text -> !text.isEmpty());
    }

    private interface Work {
        void on(StateReader reader, Shells shells) throws IOException;
    }

    /** Sets up what is needed to run steps on this master without a daemon. */
    private static void withSteps(Layout layout, Settings settings, Work work) throws IOException {
        Scripts scripts = Scripts.load(layout.share().resolve("bootstrap"));
        try (Stores stores = Stores.open(layout, () -> settings, () -> {});
                Shells shells = new Shells(Launcher.local(), scripts, layout.data())) {
            work.on(
                    stores.reader(
                            () -> settings,
                            scripts,
                            new Keyring(layout, stores.events()).recoveryKey(),
                            () -> Connector.Status.QUIET,
                            Map::of),
                    shells);
        }
    }

    private static void join(Layout layout, Path invitation, String port) throws IOException {
        new StandbyJoin(layout, port, Main::stopService).accept(invitation, System.err::println);
        Settings settings = SettingsReader.read(layout.etc());
        withSteps(layout, settings, (reader, shells) -> new StandbySetup(reader, shells).run(System.err::println));
        StandbyJoin.offer(settings).ifPresent(System.err::println);
    }

    private static void stopService() {
        try {
            Program.Outcome outcome = Program.run("systemctl", "stop", "scmtd.service");
            if (outcome.exit() != 0) {
                throw new IOException(outcome.output());
            }
        } catch (IOException e) {
            throw Refusal.failed("Could not stop scmtd: " + e.getMessage());
        }
    }
}
