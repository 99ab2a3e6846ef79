package org.scmt.daemon.remote.relay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.EditedShell;
import org.scmt.daemon.remote.ssh.LoopbackSshd;
import org.scmt.daemon.remote.ssh.Ssh;

/** Four nodes that are all this machine, and reach each other through a real sshd. */
class ChainsTest {
    static final Duration LIMIT = Duration.ofSeconds(60);
    static final int NODES = 4;
    static final int SIZE = 1_500_001;
    static final String PASS_ON = "cat \"$folder/block\" >&\"$next\"";

    final byte[] data = new byte[SIZE];
    final Map<Integer, AtomicLong> fromMaster = new ConcurrentHashMap<>();
    final List<Peer> peers = new ArrayList<>();

    @TempDir
    Path root;

    Path keys;
    LoopbackSshd sshd;
    Chains chains;

    @BeforeEach
    void start() throws IOException {
        new Random(1).nextBytes(data);
        keys = Fixtures.write(root.resolve("ssh/authorized_keys"), "# the master's key\n");
        sshd = LoopbackSshd.start(root, keys);
        chains = new Chains(
                Fixtures.scripts(),
                new PeerLogin(System.getProperty("user.name"), keys, Files.createDirectory(root.resolve("run"))),
                () -> 1000,
                Duration.ofSeconds(4));
    }

    @AfterEach
    void stop() {
        peers.forEach(peer -> peer.shells().close());
        sshd.close();
    }

    /** The second node runs a changed relay.sh. */
    void makeNodes(String original, String changed) throws IOException {
        assertThat(Fixtures.scripts().relay()).contains(original);
        for (int node = 0; node < NODES; node++) {
            AtomicLong count = fromMaster.computeIfAbsent(node, first -> new AtomicLong());
            String instead = node == 1 ? changed : original;
            Duplex.Starter starter = EditedShell.starter(
                    text -> text.replace(original, instead).replace("chown \"${3%%:*}\"", "true"),
                    count,
                    new AtomicLong());
            peers.add(new Peer(
                    new CommandShells(starter, Fixtures.scripts()),
                    sshd.address(),
                    Ssh.format(sshd.hostKey().getPublic())));
        }
    }

    /** Returns the nodes that got the folder. */
    List<Integer> send(Duration limit) throws IOException {
        Folder folder = Folder.of(Map.of("big", new FolderFile.Small(0644, new String(data, ISO_8859_1))));
        FolderChains folders = new FolderChains(chains, root);
        List<Integer> nodes = IntStream.range(0, NODES).boxed().toList();
        List<Boolean> brought = Timers.inParallel(nodes, node -> {
            Timers.sleep(Duration.ofMillis(100L * node));
            return folders.bring(peers.get(node), folder, root.resolve("to/" + node), limit);
        });
        ByteArrayOutputStream expected = new ByteArrayOutputStream();
        folder.writeTar(new GZIPOutputStream(expected));
        List<Integer> served = nodes.stream().filter(brought::get).toList();
        served.forEach(node -> assertThat(root.resolve("to/" + node)).hasBinaryContent(expected.toByteArray()));
        return served;
    }

    List<Integer> fedByTheMaster() {
        return IntStream.range(0, NODES)
                .filter(node -> fromMaster.get(node).get() > 100_000)
                .boxed()
                .toList();
    }

    @Test
    void theMasterSendsOnceAndNothingStaysBehind() throws IOException {
        makeNodes(PASS_ON, PASS_ON);
        assertThat(send(LIMIT)).containsExactly(0, 1, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0);
        assertThat(keys).hasContent("# the master's key");
        assertThat(root.resolve("run")).isEmptyDirectory();
    }

    @Test
    void aRelayThatLiesIsPassedOver() throws IOException {
        makeNodes(PASS_ON, "tr a b <\"$folder/block\" >&\"$next\"");
        assertThat(send(LIMIT)).containsExactly(0, 1, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 2);
    }

    @Test
    void aRelayThatPassesNothingOnIsPassedOver() throws IOException {
        makeNodes(PASS_ON, "true");
        assertThat(send(LIMIT)).containsExactly(0, 1, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 2);
    }

    @Test
    void aRelayThatDiesCostsOnlyItself() throws IOException {
        makeNodes("    echo have\n", "    ((++blocks < 4)) || exit; echo have\n");
        assertThat(send(LIMIT)).containsExactly(0, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 2);
    }

    @Test
    void aRelayThatHangsCostsOnlyItself() throws IOException {
        makeNodes("    echo have\n", "    ((++blocks < 4)) || sleep 100; echo have\n");
        assertThat(send(Duration.ofSeconds(12))).containsExactly(0, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 2);
    }

    @Test
    void aNodeWithoutAnSshClientEndsOneChainAndTheMasterStartsAnother() throws IOException {
        makeNodes("exec ssh ", "exec no-such-program ");
        assertThat(send(LIMIT)).containsExactly(0, 1, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 2);
    }

    @Test
    void theKeyGivesNoShellAndWorksOnce() throws IOException {
        Path planted = root.resolve("planted");
        Path again = root.resolve("again");
        String login =
                "ssh -F /dev/null -i \"$folder/secret\" -p $3 -o HostKeyAlias=peer -o \"UserKnownHostsFile=$folder/known\" $2";
        makeNodes(
                "    [[ $said == linked ]] &&",
                login + " touch " + planted + " &>" + again + " </dev/null; [[ $said == linked ]] &&");
        assertThat(send(LIMIT)).hasSize(NODES);
        assertThat(planted).doesNotExist();
        assertThat(again).content().contains("link/used").doesNotContain("linked");
    }

    @Test
    void aChainIsChosenOnlyWhereTheMastersCableIsTheLimit() throws IOException {
        Chains gigabit = Chains.behind("no-such-port", Fixtures.scripts());
        assertThat(gigabit.isFaster(30, 1_000_000_000)).isTrue();
        assertThat(gigabit.isFaster(16, 40_000_000)).isTrue();
        assertThat(gigabit.isFaster(1, 1_000_000_000)).isFalse();
        assertThat(gigabit.isFaster(2, 1_000_000_000)).isFalse();
        assertThat(gigabit.isFaster(64, 100_000)).isFalse();
        assertThat(gigabit.isFaster(1024, 0)).isFalse();
    }

    @Test
    void aSlowRelayDoesNotSlowTheOthers() throws IOException {
        makeNodes("    echo have\n", "    sleep 1.5; echo have\n");
        assertThat(send(LIMIT)).containsExactly(0, 1, 2, 3);
        assertThat(fedByTheMaster()).containsExactly(0, 1, 2);
    }
}
