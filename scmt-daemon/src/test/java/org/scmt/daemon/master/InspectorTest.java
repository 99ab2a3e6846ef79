package org.scmt.daemon.master;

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
import org.scmt.api.Finding;
import org.scmt.api.Health;
import org.scmt.api.Ipv4;
import org.scmt.api.Layout;
import org.scmt.api.Mac;
import org.scmt.daemon.Fixtures;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.devices.Facts;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.shell.Launcher;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.users.Users;

/** The doctor and the checks before an install, in real Bash. Each of two nodes is a local shell. */
class InspectorTest {
    final Map<String, Shells> hosts = new ConcurrentHashMap<>();
    final Set<String> cutOff = ConcurrentHashMap.newKeySet();

    @TempDir
    Path root;

    Database database;
    Shelf shelf;
    Survey survey;
    Inspector inspector;

    @BeforeEach
    void start() throws IOException {
        Scripts scripts = Fixtures.scripts();
        database = Database.embedded(root.resolve("database"));
        EventLog events = new EventLog(database);
        Devices devices = Fixtures.devices(database, events, () -> {});
        Installs installs = new Installs(database, () -> {});
        shelf = new Shelf(new Layout(root), installs, events, () -> {});
        for (int board = 1; board <= 2; board++) {
            devices.sight(new Mac(board), Ipv4.parse("10.46.0." + board));
            devices.enrol(new Mac(board), "key", Facts.parse("cores 4"), address -> false);
            devices.setHealth(new Mac(board), Health.UP);
        }
        Fixtures.write(root.resolve("etc/scmt/plugins/mine/plugin.yaml"), "");
        installs.save(List.of(new Install("mine", Install.Wish.INSTALLED, Map.of(), null)));
        survey = new Survey(
                Fixtures.SETTINGS,
                Fixtures.MASTER,
                () -> Fixtures.KEYS,
                () -> Connector.Status.QUIET,
                Map::of,
                devices,
                new Ledger(database),
                installs,
                new Users(database, () -> {}),
                new Backlog(database, () -> {}),
                shelf);
        Launcher lost = command -> {
            throw new IOException("the session is closed");
        };
        inspector = new Inspector(host -> Optional.of(new Reach.Access(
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
        shelf.rescan();
    }

    /** Both nodes are members. */
    World world() {
        World world = survey.take().world();
        Page ready = Page.BLANK.withSetup(Owner.CORE, true);
        return world.withLedger(world.nodes().stream()
                .collect(Collectors.toMap(node -> node.host().target(), node -> ready)));
    }

    List<Finding> doctor() {
        return new Examination(inspector).findings(world(), host -> true);
    }

    List<String> objections() {
        return new Preflight(inspector)
                .objections(world(), List.of(shelf.catalog().get("mine")));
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
    void anotherNodeOfItsKindIsCheckedForOneThatDropsOut() {
        cutOff.add("node-1");
        step("device.check", "echo Too small.; exit 1");
        assertThat(objections()).singleElement().asString().contains("Too small.");
        step("device.check", "exit 0");
        assertThat(objections()).isEmpty();
    }
}
