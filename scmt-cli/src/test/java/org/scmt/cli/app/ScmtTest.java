package org.scmt.cli.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Layout;
import org.scmt.api.master.PluginCalls;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.ProgressDisplay;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;

class ScmtTest {
    static final NodeInfo NODE = new NodeInfo(
            1,
            "node-1",
            "00:1e:06:30:0a:01",
            "10.46.1.2",
            Phase.READY,
            Health.UP,
            false,
            List.of(),
            Map.of("munin", Phase.READY),
            null);

    final ByteArrayOutputStream out = new ByteArrayOutputStream();
    final ByteArrayOutputStream err = new ByteArrayOutputStream();
    String typed = "";
    Set<Screen.Trait> traits = Set.of();

    @TempDir
    Path root;

    FakeDaemon daemon;
    InetSocketAddress address;
    Layout layout;

    @BeforeEach
    void start() throws IOException {
        daemon = new FakeDaemon();
        address = daemon.address();
        layout = new Layout(root);
        Files.createDirectories(layout.adminToken().getParent());
        Files.createDirectories(layout.spool());
        Files.writeString(layout.adminToken(), "admin-token\n");
        Files.writeString(layout.hookToken(), "hook-token\n");
    }

    @AfterEach
    void stop() throws IOException {
        daemon.close();
    }

    int scmt(String... arguments) {
        Screen screen = new Screen(new ByteArrayInputStream(typed.getBytes(UTF_8)), out, err, traits);
        return Scmt.run(
                new Context(screen, Map.of("SCMT_ROOT", root.toString(), "HOME", root.toString()), address), arguments);
    }

    void withoutDaemon() throws IOException {
        try (ServerSocket unused = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) unused.getLocalSocketAddress();
        }
    }

    @Test
    void nodesPrintsThePromisedJson() {
        daemon.answer(NODE);
        assertThat(scmt("nodes", "--json")).isZero();
        assertThat(out).hasToString("""
                [{"id":1,"name":"node-1","mac":"00:1e:06:30:0a:01","ip":"10.46.1.2","phase":"ready","health":"up",\
                "drained":false,"groups":[],"plugins":{"munin":"ready"},"error":null,"cluster":null,"stale":false}]
                """);
    }

    @Test
    void nodesPrintsATableWithTheErrorsBelow() {
        daemon.answer(
                NODE,
                new NodeInfo(
                        null,
                        null,
                        "00:1e:06:30:0a:02",
                        "10.46.0.7",
                        Phase.FAILED,
                        Health.UNAVAILABLE,
                        false,
                        List.of(),
                        Map.of(),
                        "No way in."));
        assertThat(scmt("nodes")).isZero();
        assertThat(out).hasToString("""
                NAME    ADDRESS    MAC                PHASE   HEALTH       PLUGINS  GROUPS
                node-1  10.46.1.2  00:1e:06:30:0a:01  ready   up           munin    -
                -       10.46.0.7  00:1e:06:30:0a:02  failed  unavailable  -        -

                00:1e:06:30:0a:02: No way in.
                """);
    }

    @Test
    void failedWorkExitsWithOneAndShowsItsLastLines() {
        daemon.answer();
        daemon.answer(new Progress(
                "node-2",
                Progress.State.FAILED,
                1,
                2,
                null,
                List.of(new Progress.Failure("10-a.sh failed.", List.of("disk full")))));
        assertThat(scmt("install-plugin", "munin")).isEqualTo(1);
        assertThat(out.toString(UTF_8)).isEmpty();
        assertThat(err.toString(UTF_8)).contains("node-2: 10-a.sh failed.\n  | disk full");
    }

    @Test
    void wrongUsageAndBadInputExitWithTwo() {
        assertThat(scmt("nodse")).isEqualTo(2);
        assertThat(err.toString(UTF_8)).contains("Did you mean", "nodes");
        daemon.refuse(Refusal.badInput("There is no node 'x'."));
        assertThat(scmt("nodes", "x")).isEqualTo(2);
        assertThat(scmt()).isEqualTo(2);
    }

    @Test
    void noDaemonExitsWithThreeAndKeepsALease() throws IOException {
        withoutDaemon();
        assertThat(scmt("register-device", "0:1E:6:30:A:1", "10.46.0.7")).isEqualTo(3);
        assertThat(layout.spool().toFile().list()).containsExactly("00:1e:06:30:0a:01_10.46.0.7");
        assertThat(scmt("register-device", "--spool")).isEqualTo(3);
        assertThat(layout.spool().toFile().list()).hasSize(1);
    }

    @Test
    void theSpoolGoesOldestFirstWithTheHooksTokenAndABadLeaseBlocksNothing() throws IOException {
        Files.setLastModifiedTime(Files.createFile(layout.spool().resolve("b_2")), FileTime.fromMillis(1000));
        Files.createFile(layout.spool().resolve("a_1"));
        daemon.refuse(Refusal.badInput("Not a MAC."));
        daemon.answer();
        assertThat(scmt("register-device", "--spool")).isZero();
        assertThat(daemon.requests).hasSize(2).allMatch(request -> request.contains("hook-token"));
        assertThat(daemon.requests.get(0)).contains("\"mac\":\"b\"");
        assertThat(layout.spool()).isEmptyDirectory();
    }

    @Test
    void newPluginRefusesANameThatIsAPathOrIsTaken() throws IOException {
        Files.createDirectories(layout.share().resolve("plugins/munin"));
        assertThat(scmt("new-plugin", "../x")).isEqualTo(2);
        assertThat(scmt("new-plugin", "munin")).isEqualTo(2);
        assertThat(layout.etc()).doesNotExist();
    }

    @Test
    void aTerminalGetsOneLineForEachHostRedrawn() {
        try (ProgressDisplay display = new ProgressDisplay(
                new Screen(InputStream.nullInputStream(), out, err, Set.of(Screen.Trait.TERMINAL_ERR)))) {
            display.update(new Progress("idle", Progress.State.DONE, 0, 0, null, List.of()));
            display.update(new Progress("node-1", Progress.State.WORKING, 1, 4, "10-a.sh", List.of()));
            display.update(new Progress("node-1", Progress.State.DONE, 4, 4, null, List.of()));
        }
        assertThat(err.toString(UTF_8))
                .doesNotContain("idle")
                .containsSubsequence(
                        "node-1  [#####...............]  10-a.sh", "\033[1A", "node-1  [####################]  done");
    }

    @Test
    void outputThatCannotBeWrittenIsAFailure() throws IOException {
        daemon.answer(NODE);
        try (OutputStream full = Files.newOutputStream(Path.of("/dev/full"))) {
            Screen screen = new Screen(InputStream.nullInputStream(), full, err, traits);
            assertThat(Scmt.run(new Context(screen, Map.of("SCMT_TOKEN", "t"), address), "nodes", "--json"))
                    .isEqualTo(1);
        }
        assertThat(err).asString().startsWith("scmt: Cannot write the output: ").hasLineCount(1);
    }

    @Test
    void anArgumentThatHasLostBytesIsRefused() {
        assertThat(scmt("exec", "--", "rm", "m\ufffdrz")).isEqualTo(2);
        assertThat(daemon.requests).isEmpty();
    }

    @Test
    void anUninstallThatEndsJobsAsksFirst() {
        PluginCalls.Losses losses = new PluginCalls.Losses(List.of("2 jobs of ada"), List.of("Records go."));
        daemon.answer(losses);
        assertThat(scmt("uninstall-plugin", "--no-wait", "slurm")).isEqualTo(2);
        assertThat(err).asString().contains("Records go.", "This ends 2 jobs of ada.", "--yes");
        assertThat(daemon.requests).hasSize(1);

        typed = "y\n";
        daemon.answer(losses);
        daemon.answer();
        assertThat(scmt("uninstall-plugin", "--no-wait", "slurm")).isZero();
        assertThat(daemon.requests).last().asString().contains("\"endJobs\":true");
    }
}
