package org.scmt.daemon.master.reconciler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.Finding;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.plugins.ValidManifests;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.remote.shell.Launcher;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.shell.Shells;

/** The doctor and the checks before an install, in real Bash. Each of two nodes is a local shell. */
class ReadOnlyStepsTest {
    final Map<String, Shells> hosts = new ConcurrentHashMap<>();
    final Set<String> cutOff = ConcurrentHashMap.newKeySet();

    @TempDir
    Path root;

    Database database;
    Devices devices;
    PluginScanner scanner;
    StateReader reader;
    ReadOnlySteps steps;

    @BeforeEach
    void start() throws IOException {
        Scripts scripts = Fixtures.scripts();
        database = Database.embedded(root.resolve("database"));
        EventLog events = new EventLog(database);
        devices = Fixtures.devices(database, events, () -> {});
        Installs installs = new Installs(database, () -> {});
        scanner = new PluginScanner(new Layout(root), installs, new ValidManifests(database), events, () -> {});
        for (int board = 1; board <= 2; board++) {
            devices.noteLease(new Mac(board), Ipv4.parse("10.46.0." + board));
            devices.enrol(new Mac(board), "key", Facts.parse("cores 4"), address -> false);
            devices.setHealth(new Mac(board), Health.UP);
        }
        Fixtures.write(root.resolve("etc/scmt/plugins/mine/plugin.yaml"), "");
        installs.save(List.of(new Install("mine", Install.DesiredState.INSTALLED, Map.of(), NodeScope.EVERYWHERE)));
        reader = new StateReader(
                () -> Fixtures.SETTINGS,
                Fixtures.MASTER,
                () -> Fixtures.KEYS,
                () -> Connector.Status.QUIET,
                Map::of,
                devices,
                new Ledger(database),
                installs,
                new DeclarationStore(database, () -> {}),
                new NetbootStore(database, () -> {}),
                new Users(database, () -> {}),
                new UpkeepQueue(database, () -> {}),
                scanner);
        Launcher lost = command -> {
            throw new IOException("the session is closed");
        };
        steps = new ReadOnlySteps(host -> Optional.of(new ShellLookup.Access(
                hosts.computeIfAbsent(
                        host.name(),
                        name -> new Shells(
                                cutOff.contains(name) ? lost : Launcher.local(), scripts, root.resolve(name))),
                () -> {})));
    }

    @AfterEach
    void stop() {
        hosts.values().forEach(Shells::close);
        database.close();
    }

    void step(String event, String script) {
        Fixtures.write(
                root.resolve("etc/scmt/plugins/mine/" + event + ".d/10-look.sh"),
                script.replace("ROOT", root.toString()));
        scanner.rescan();
    }

    /** Both nodes are members. */
    ClusterState state() {
        ClusterState state = reader.take().state();
        HostLedger ready = HostLedger.BLANK.withSetup(StepOwner.CORE, true);
        return state.withLedger(state.nodes().stream()
                .collect(Collectors.toMap(node -> node.host().target(), node -> ready)));
    }

    List<Finding> doctor() {
        return new DoctorSteps(steps).findings(state(), host -> true);
    }

    List<String> objections() {
        return new Preflight(steps)
                .objections(state(), List.of(scanner.catalog().get("mine")));
    }

    @Test
    void aDoctorStepThatHangsHoldsUpNoInstall() throws IOException {
        step("master.doctor", "touch ROOT/begun; until [[ -e ROOT/go ]]; do sleep 0.1; done");
        step("master.check", "exit 0");
        CompletableFuture<List<Finding>> doctor = CompletableFuture.supplyAsync(this::doctor, Timers.elastic("doctor"));
        await().until(() -> Files.exists(root.resolve("begun")));
        assertThat(objections()).isEmpty();
        Files.createFile(root.resolve("go"));
        assertThat(doctor.join()).isEmpty();
    }

    @Test
    void aDoctorStepThatNeverRanIsAFinding() {
        step("device.doctor", "exit 0");
        cutOff.add("node-2");
        assertThat(doctor()).singleElement().satisfies(finding -> {
            assertThat(finding.host()).isEqualTo("node-2");
            assertThat(finding.problem()).contains("could not run");
        });
    }

    @Test
    void aCheckThatNeverRanRefusesTheInstall() {
        step("device.check", "exit 0");
        cutOff.addAll(List.of("node-1", "node-2"));
        assertThat(objections()).singleElement().asString().contains("node-[1-2]", "could not run");
    }

    @Test
    void aBoardWithAnotherSizeOfMemoryIsCheckedToo() {
        step("device.check", "((SCMT_NODE_MEMORY < 4000)) || { echo Too large.; exit 1; }");
        devices.noteLease(new Mac(3), Ipv4.parse("10.46.0.3"));
        devices.enrol(new Mac(3), "key", Facts.parse("cores 4\nmemory 8000"), address -> false);
        devices.setHealth(new Mac(3), Health.UP);
        assertThat(objections())
                .singleElement()
                .asString()
                .startsWith("node-3:")
                .contains("Too large.");
    }

    @Test
    void anotherNodeOfItsKindIsCheckedForOneThatDropsOut() {
        cutOff.add("node-1");
        step("device.check", "echo Too small.; exit 1");
        assertThat(objections()).singleElement().asString().contains("Too small.");
        step("device.check", "exit 0");
        assertThat(objections()).isEmpty();
    }
}
