package org.scmt.daemon.operations.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.remote.relay.Chains;
import org.scmt.daemon.remote.relay.PeerLogin;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.tree.RelayTree;
import org.scmt.invoked.Refusal;

/** What a run must do, over any way to a host. All of its nodes are this machine. */
public abstract class RunsContract {
    final Map<String, ByteArrayOutputStream> outputs = new ConcurrentHashMap<>();
    final Map<String, RunItem.Ended> endings = new ConcurrentHashMap<>();
    final AtomicBoolean wanted = new AtomicBoolean(true);
    volatile String id;

    @TempDir
    Path root;

    CommandShells shells;
    Runs runs;

    protected abstract Duplex.Starter starter() throws IOException;

    @BeforeEach
    void open() throws IOException {
        shells = new CommandShells(starter(), Fixtures.scripts());
        runs = new Runs(
                root,
                Chains.behind("lo", Fixtures.scripts()),
                new RelayTree(Fixtures.scripts(), PeerLogin.ON_NODES, news -> {}));
    }

    @AfterEach
    void close() {
        shells.close();
    }

    CompletableFuture<Void> start(int nodes, int fanOut, boolean input, Duration limit, String... words) {
        outputs.clear();
        endings.clear();
        id = null;
        List<RunRequest.Target> targets = IntStream.range(0, nodes)
                .mapToObj(node -> new RunRequest.Target("n" + node, () -> Optional.of(shells)))
                .toList();
        RunRequest runRequest = new RunRequest(
                targets, CommandShells.ROOT, List.of(words), input, 0, false, fanOut, Optional.ofNullable(limit));
        CompletableFuture<Void> run = CompletableFuture.runAsync(
                () -> runs.perform("ada", runRequest, List.of(), new Listener(), wanted::get));
        await().pollInterval(Duration.ofMillis(5)).until(() -> id != null);
        return run.orTimeout(60, TimeUnit.SECONDS);
    }

    class Listener implements RunNews {
        @Override
        public void accept(RunItem item) {
            if (item.begun() != null) {
                id = item.begun().run();
            } else if (item.ended() != null) {
                endings.put(item.ended().node(), item.ended());
            }
        }

        @Override
        public void output(String node, Duplex.Piece piece) {
            outputs.computeIfAbsent(node + (piece.stderr() ? " err" : ""), key -> new ByteArrayOutputStream())
                    .writeBytes(piece.bytes());
        }
    }

    String said(String key) {
        return outputs.getOrDefault(key, new ByteArrayOutputStream()).toString(UTF_8);
    }

    @Test
    void oneWordIsALineAndSeveralStayAsTheyAre() {
        start(1, 1, false, null, "echo $((1 + 1)) $#; printf e >&2; exit 7").join();
        assertThat(List.of(said("n0"), said("n0 err"), endings.get("n0").exit()))
                .isEqualTo(List.of("2 0\n", "e", 7));
        start(1, 1, false, null, "printf", "[%s]", "$HOME `id`", "", "a;\nb").join();
        assertThat(said("n0")).isEqualTo("[$HOME `id`][][a;\nb]");
    }

    @Test
    void outputLargerThanAnyWindowArrivesWhole() {
        start(2, 2, false, null, "head -c 3000000 /dev/zero; head -c 1000000 /dev/zero >&2")
                .join();
        assertThat(List.of(said("n1").length(), said("n1 err").length())).containsExactly(3_000_000, 1_000_000);
    }

    @Test
    void moreCommandsRunAtOnceThanASessionHasChannels() {
        start(
                        14,
                        14,
                        false,
                        null,
                        "mktemp -p " + root + " >/dev/null; until (($(ls " + root
                                + " | wc -l) == 14)); do sleep 0.1; done")
                .join();
        assertThat(endings.values()).hasSize(14).allMatch(RunItem.Ended::passed);
    }

    @Test
    void aNodeThatStartsLateGetsAllTheInput() {
        CompletableFuture<Void> run = start(3, 1, true, null, "wc -c");
        IntStream.range(0, 40).forEach(piece -> runs.feed("ada", id, new byte[250_000], piece == 39));
        run.join();
        assertThat(List.of(said("n0"), said("n2"))).containsOnly("10000000\n");
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void inputThatIsLeftUnreadIsNeverTakenForARequest() {
        CompletableFuture<Void> run = start(1, 1, true, null, "sleep 0.3");
        String request = String.join("\0", "3", "mark", "root", "touch " + root.resolve("planted"), "none\n");
        runs.feed("ada", id, request.repeat(5000).getBytes(UTF_8), false);
        run.join();
        start(1, 1, false, null, "sleep 0.3; echo next").join();
        assertThat(said("n0")).isEqualTo("next\n");
        assertThat(root.resolve("planted")).doesNotExist();
    }

    @Test
    void aCommandEndsWithoutWaitingForInputAndOnlyItsOwnerFeedsIt() {
        CompletableFuture<Void> run = start(1, 1, true, null, "sleep 0.5");
        assertThatThrownBy(() -> runs.feed("eve", id, new byte[1], false)).isInstanceOf(Refusal.class);
        run.join();
        start(1, 1, false, null, "cat; echo next").join();
        assertThat(said("n0")).isEqualTo("next\n");
    }

    @Test
    void theTimeLimitEndsEvenStubbornChildrenAndSparesEarlierOnes() throws IOException {
        start(1, 1, false, null, "sleep 20 &>/dev/null & echo $!").join();
        ProcessHandle earlier =
                ProcessHandle.of(Long.parseLong(said("n0").strip())).orElseThrow();
        start(
                        1,
                        1,
                        false,
                        Duration.ofSeconds(1),
                        "trap '' TERM; setsid sleep 100 & echo $!; (sleep 100 & echo $!); wait")
                .join();
        assertThat(endings.get("n0").error()).contains("time limit of 1 s");
        assertThat(said("n0").lines()).hasSize(2).noneMatch(RunsContract::isRunning);
        assertThat(isRunning(Long.toString(earlier.pid()))).isTrue();
        earlier.destroy();
    }

    @Test
    void aRunThatNobodyWantsIsEndedAndGoesNoFurther() {
        CompletableFuture<Void> run = start(2, 1, false, null, "echo $$; sleep 100");
        await().until(() -> said("n0").endsWith("\n"));
        wanted.set(false);
        run.join();
        assertThat(isRunning(said("n0").strip())).isFalse();
        assertThat(said("n1")).isEmpty();
    }

    /** One that has ended has no program, even while nobody has collected it. */
    static boolean isRunning(String pid) {
        return Files.exists(Path.of("/proc", pid, "exe"));
    }
}
