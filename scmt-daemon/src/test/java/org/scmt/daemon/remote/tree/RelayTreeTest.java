package org.scmt.daemon.remote.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.relay.PeerLogin;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.EditedShell;
import org.scmt.daemon.remote.shell.LocalDuplex;
import org.scmt.daemon.remote.shell.RunningCommand;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.LoopbackSshd;
import org.scmt.daemon.remote.ssh.Ssh;

/** Seven nodes that are all this machine. They run the real scripts, each in its own folder, and reach each other through a real sshd. */
class RelayTreeTest {
    static final int NODES = 7;
    static final Duration LIMIT = Duration.ofSeconds(60);

    final Map<Peer, String> names = new LinkedHashMap<>();
    final List<Peer> peers = new ArrayList<>();
    final List<Duplex> samplers = new ArrayList<>();
    final List<String> news = new CopyOnWriteArrayList<>();
    final AtomicLong toMaster = new AtomicLong();

    @TempDir
    Path root;

    Path keys;
    LoopbackSshd sshd;
    RelayTree tree;

    @BeforeEach
    void start() throws IOException {
        keys = Fixtures.write(root.resolve("ssh/authorized_keys"), "# the master's key\n");
        sshd = LoopbackSshd.start(root, keys);
        tree = new RelayTree(
                Fixtures.scripts(), new PeerLogin(System.getProperty("user.name"), keys, Path.of("/RUN")), news::add);
    }

    @AfterEach
    void stop() {
        samplers.forEach(Duplex::close);
        tree.update(0, Map.of());
        await().atMost(LIMIT).untilAsserted(() -> assertThat(keys).hasContent("# the master's key"));
        for (int node = 1; node <= peers.size(); node++) {
            assertThat(root.resolve(node + "/run")).isEmptyDirectory();
        }
        tree.close();
        peers.forEach(peer -> peer.shells().close());
        sshd.close();
    }

    /** The nodes join in order. In the scripts of node n1, a text is changed. */
    void build(String original, String changed) throws IOException {
        assertThat(Fixtures.scripts().tree()).contains(original);
        for (int node = 1; node <= NODES; node++) {
            Path run = Files.createDirectories(root.resolve(node + "/run"));
            String instead = node == 1 ? changed : original;
            UnaryOperator<String> edit =
                    text -> text.replace("/RUN", run.toString()).replace(original, instead);
            CommandShells shells =
                    new CommandShells(EditedShell.starter(edit, new AtomicLong(), toMaster), Fixtures.scripts());
            peers.add(new Peer(shells, sshd.address(), Ssh.format(sshd.hostKey().getPublic())));
            names.put(peers.get(node - 1), "n" + node);
            Fixtures.write(run.resolveSibling("proc/uptime"), "1.0 1.0\n");
            Files.createDirectory(run.resolve("scmt-tree-killed"));
            samplers.add(LocalDuplex.starter()
                    .start(
                            Scripts.bash(
                                    Fixtures.scripts().sampler(),
                                    run.getParent().toString(),
                                    "",
                                    ""),
                            LIMIT));
            samplers.get(node - 1).write("0\0");
            tree.update(2, new LinkedHashMap<>(names));
            await().atMost(LIMIT)
                    .pollInterval(Duration.ofMillis(20))
                    .until(() -> tree.describe().nodes().stream()
                            .noneMatch(place -> place.state().equals("direct") && place.reason() == null));
        }
    }

    void build() throws IOException {
        build("echo ready", "echo ready");
        awaitShape("n1<master n2<master n3<n1 n4<n1 n5<n2 n6<n2 n7<n3");
    }

    String shape() {
        tree.update(2, new LinkedHashMap<>(names));
        return tree.describe().nodes().stream()
                .filter(place -> place.state().equals("attached"))
                .map(place -> place.node() + "<" + place.parent())
                .collect(joining(" "));
    }

    void awaitShape(String expected) {
        await().atMost(LIMIT).untilAsserted(() -> assertThat(shape()).isEqualTo(expected));
    }

    void awaitSamplesOf(int... nodes) {
        peers.forEach(tree::takeSample);
        for (int node : nodes) {
            await().atMost(LIMIT)
                    .until(() -> tree.takeSample(peers.get(node - 1))
                            .filter(fields -> fields.startsWith("uptime|"))
                            .isPresent());
        }
    }

    List<String> outputsOf(String line) {
        try (OutputMerge merge = tree.newMerge()) {
            return Timers.inParallel(peers, peer -> {
                ByteArrayOutputStream output = new ByteArrayOutputStream();
                try {
                    MergedCommand merged = merge.start(peer, CommandShells.ROOT, List.of(line), LIMIT);
                    try (RunningCommand command = merged.command()) {
                        while (command.exit().isEmpty()) {
                            merged.read(LIMIT).ifPresent(piece -> output.writeBytes(piece.bytes()));
                        }
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
                return output.toString(UTF_8);
            });
        }
    }

    static String seq(int last) {
        return IntStream.rangeClosed(1, last).mapToObj(number -> number + "\n").collect(joining());
    }

    @Test
    void equalOutputReachesTheMasterOnceForEachOfItsChildren() throws IOException {
        build();
        toMaster.set(0);

        assertThat(outputsOf("seq 20000")).hasSize(NODES).containsOnly(seq(20000));
        assertThat(toMaster.get()).isLessThan(3L * seq(20000).length());
        assertThat(outputsOf("true")).containsOnly("");
        assertThat(outputsOf("seq 100000")).containsOnly(seq(100000));
        assertThat(outputsOf("head -c 262143 /dev/zero")).containsOnly("\0".repeat(262143));
        assertThat(outputsOf("seq 500; echo $$"))
                .doesNotHaveDuplicates()
                .allMatch(output -> output.startsWith(seq(500)));
    }

    @Test
    void outputIsNotHeldWhileACommandRunsOn() throws IOException {
        build();
        try (OutputMerge merge = tree.newMerge()) {
            MergedCommand merged = merge.start(peers.get(6), CommandShells.ROOT, List.of("seq 100; sleep 100"), LIMIT);
            try (RunningCommand command = merged.command()) {
                await().atMost(LIMIT)
                        .until(() -> merged.read(Duration.ofSeconds(1)).isPresent());
                assertThat(command.exit()).isEmpty();
            }
        }
    }

    @Test
    void aRelayCannotChangeOutput() throws IOException {
        build("{ print; fflush() }", "{ sub(/Cj/, \"Ck\"); print; fflush() }");

        assertThat(outputsOf("seq 500; echo $$")).allMatch(output -> output.startsWith(seq(500)));
    }

    @Test
    void aParentAndItsChildThatEndTogetherAreReplacedByTheLastNodes() throws IOException {
        build();
        names.keySet().removeAll(List.of(peers.get(0), peers.get(2)));

        await().atMost(LIMIT).until(() -> shape().matches("n[67]<master n2<master n[67]<n[67] n4<n[67] n5<n2"));
        assertThat(tree.describe().lastRepair().lost()).containsExactlyInAnyOrder("n1", "n3");
        assertThat(tree.describe().lastRepair().moved()).containsExactlyInAnyOrder("n4", "n6", "n7");
        awaitSamplesOf(2, 4, 5, 6, 7);
        assertThat(news).isEmpty();
    }

    @Test
    void aRelayThatHangsIsReplacedAndNoNodeBelowItIsBlamed() throws IOException {
        build();
        awaitSamplesOf(1, 2, 3, 4, 5, 6, 7);
        Fixtures.run(
                Map.of(),
                "bash",
                "-c",
                "for f in /proc/[0-9]*/fd/4; do [[ $f -ef " + root.resolve("1/run/scmt-tree/in")
                        + " && $(<${f%/fd/4}/comm) == awk ]] && kill -STOP ${f:6:-5}; done");

        awaitShape("n7<master n2<master n3<n7 n4<n7 n5<n2 n6<n2");
        awaitSamplesOf(3, 4, 7);
        assertThat(news).isEmpty();
    }

    @Test
    void aParentThatAdmitsNobodyCausesARebuildWithoutIt() throws IOException {
        build("exec sh $folder/child", "false");

        await().atMost(LIMIT).until(() -> !shape().contains("n1") && shape().split(" ", -1).length >= 4);
        assertThat(news).first().asString().contains("rebuilt");
        assertThat(tree.describe().nodes())
                .anyMatch(place -> place.node().equals("n1") && place.reason().endsWith("cannot send to it."));
    }

    @Test
    void aNodeWithoutAnSshClientStaysOutside() throws IOException {
        build("ssh -V", "no-such-program");

        awaitShape("n2<master n3<master n4<n2 n5<n2 n6<n3 n7<n3");
        assertThat(tree.describe().nodes().get(NODES - 1).reason()).contains("OpenSSH");
    }
}
