package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.scmt.daemon.recovery.backup.Masters.bash;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Layout;
import org.scmt.api.base.RecoveryKey;
import org.scmt.api.operations.Finding;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.recovery.backup.CopyHolders.Holder;
import org.scmt.daemon.remote.shell.LocalDuplex;
import org.scmt.daemon.remote.shell.Result;

/** The real script, with a folder for each node. */
class NodeBackupCopiesTest {
    static final Instant FIRST_DAY = Instant.parse("2020-01-01T10:00:00Z");

    @TempDir
    Path root;

    final CopyKeys keys = new CopyKeys(RecoveryKey.generate());
    final List<Holder> up = new ArrayList<>();
    final List<BackupSteps.Declared> steps = new ArrayList<>();
    List<String> outline = List.of("ada");
    Layout master;
    Database database;
    NodeBackupCopies copies;

    @BeforeEach
    void start() throws IOException {
        master = Masters.setUp(root.resolve("master"));
        String script = "bootstrap/keep-copy.sh";
        Fixtures.write(master.share().resolve(script), Files.readString(Fixtures.PROJECT.resolve(script)));
        database = Database.open(Optional.empty(), master);
        Stream.of("node-1", "node-2", "node-3").map(this::node).forEach(up::add);
        copies = copiesOf("aaaaaaaa", keys);
    }

    @AfterEach
    void stop() {
        database.close();
    }

    Holder node(String name) {
        Fixtures.write(root.resolve(name + "/login/.ssh/authorized_keys"), "the master's\n");
        return new Holder(
                name,
                (command, limit) -> LocalDuplex.starter()
                        .start(
                                command.stream()
                                        .map(word -> word.equals(master.data().toString())
                                                ? root.resolve(name).toString()
                                                : word)
                                        .toList(),
                                limit));
    }

    NodeBackupCopies copiesOf(String cluster, CopyKeys its) {
        return new NodeBackupCopies(
                new Backups(master, database, "attic", () -> steps),
                its,
                cluster,
                () -> new CopyHolders(true, List.copyOf(up), outline));
    }

    void settle(NodeBackupCopies which, Instant now) {
        which.look(now);
        which.look(now);
    }

    /** What a blank master gets with the command that the node allows it. */
    List<String> fetchFrom(String node) throws IOException {
        String line = Files.readAllLines(root.resolve(node + "/login/.ssh/authorized_keys")).stream()
                .filter(one -> one.contains(keys.folder()))
                .findAny()
                .orElse("command=\"true\"");
        bash(root, line.split("\"", 3)[1] + " >answer; mkdir -p fetched");
        return new CopyFetcher(master, "eth1", keys)
                .receive(Files.newInputStream(root.resolve("answer")), root.resolve("fetched"));
    }

    @Test
    void twoNodesKeepACopyThatRestoresAndAThirdTakesOver() throws IOException {
        settle(copies, FIRST_DAY);
        String name = "2020-01-01T100000Z-aaaaaaaa";
        assertThat(fetchFrom("node-1")).containsExactly(name);
        assertThat(fetchFrom("node-2")).containsExactly(name);
        assertThat(fetchFrom("node-3")).isEmpty();

        up.remove(0);
        copies.look(FIRST_DAY);
        assertThat(fetchFrom("node-3")).containsExactly(name);

        Layout blank = Masters.blank(root.resolve("blank"));
        Restore restore = new Restore(blank, Optional.empty(), false, () -> {});
        assertThatThrownBy(() -> restore.from(root.resolve("node-3/copies/" + keys.folder() + "/" + name), true))
                .hasMessageContaining("not an SCMT backup");
        restore.from(root.resolve("fetched/" + name), true);
        assertThat(blank.privateKey()).hasSameBinaryContentAs(master.privateKey());
    }

    @Test
    void incompleteCopiesDoNotPushOutTheLastCompleteOne() throws IOException {
        settle(copies, FIRST_DAY);
        steps.add(new BackupSteps.Declared("etcd", new Result(1, "it is down")));
        for (int day = 1; day <= 4; day++) {
            settle(copies, FIRST_DAY.plus(Duration.ofDays(day)));
        }
        assertThat(fetchFrom("node-1"))
                .map(name -> name.substring(8, 10))
                .containsExactlyInAnyOrder("01", "03", "04", "05");
    }

    @Test
    void aChangeRenewsTodaysCopyAndOnlyTheClustersOwnOldOnesGo() throws IOException {
        settle(copiesOf("bbbbbbbb", keys), FIRST_DAY);
        CopyKeys others = new CopyKeys(RecoveryKey.generate());
        settle(copiesOf("cccccccc", others), FIRST_DAY);
        for (int day = 0; day < 4; day++) {
            settle(copies, FIRST_DAY.plus(Duration.ofDays(day)));
        }
        outline = List.of("ada", "bob");
        settle(copies, Instant.parse("2020-01-04T11:00:00Z"));
        settle(copies, Instant.parse("2020-01-04T12:00:00Z"));

        assertThat(fetchFrom("node-1"))
                .containsExactlyInAnyOrder(
                        "2020-01-01T100000Z-bbbbbbbb",
                        "2020-01-02T100000Z-aaaaaaaa",
                        "2020-01-03T100000Z-aaaaaaaa",
                        "2020-01-04T110000Z-aaaaaaaa");
        assertThat(root.resolve("node-1/copies/" + others.folder())).isNotEmptyDirectory();
        assertThat(Files.readAllLines(root.resolve("node-1/login/.ssh/authorized_keys")))
                .hasSize(3);
    }

    @Test
    void doctorMendsADamagedCopyAndNamesWhatItCannotMend() throws IOException {
        assertThat(copies.examine()).isEmpty();
        bash(root, "truncate -s -1 node-1/copies/*/*");
        assertThat(fetchFrom("node-1")).isEmpty();
        assertThat(copies.examine()).isEmpty();
        assertThat(fetchFrom("node-1")).isNotEmpty();

        bash(root, "rm -r node-2/copies; touch node-{2,3}/copies");
        assertThat(copies.examine())
                .map(Finding::problem)
                .singleElement()
                .asString()
                .contains("Only one node", "node-2: mkdir");
        up.clear();
        assertThat(copies.examine()).isEmpty();
        Instant tomorrow = Instant.now().plusSeconds(86_400);
        copies.look(tomorrow);
        copies.look(tomorrow);
        assertThat(copies.isUndelivered()).isTrue();
        assertThat(copies.examine()).map(Finding::problem).containsExactly("No node is up to keep the latest backup.");
    }

    @Test
    void theNewestCopyIsChosenUnlessSeveralClustersHadTheKey() {
        TreeSet<String> found = new TreeSet<>(List.of("2020-01-02T100000Z-aaaaaaaa", "2020-01-01T100000Z-aaaaaaaa"));
        assertThat(CopyFetcher.choose(found, Optional.empty())).startsWith("2020-01-02");
        found.add("2020-01-03T100000Z-bbbbbbbb");
        assertThatThrownBy(() -> CopyFetcher.choose(found, Optional.empty()))
                .hasMessageContainingAll("--copy", "aaaaaaaa", "bbbbbbbb");
        assertThat(CopyFetcher.choose(found, Optional.of(found.first()))).startsWith("2020-01-01");
        assertThatThrownBy(() -> CopyFetcher.choose(found, Optional.of("../key")))
                .hasMessageContaining("No board has");
    }

    @Test
    void openSshReadsTheDerivedKey() throws IOException {
        SecretFile.write(root.resolve("key"), keys.readerSecret());
        assertThat(bash(root, "ssh-keygen -y -f key")).isEqualTo(keys.reader());
    }

    @Test
    void onlyTheWholeStreamOpensAndOnlyWithItsKeyAndName() throws IOException {
        Random random = new Random(8);
        Encryption encryption = new Encryption(keys, "name");
        for (int size : List.of(0, 1, Encryption.PIECE - 1, Encryption.PIECE, 2 * Encryption.PIECE + 5)) {
            byte[] plain = new byte[size];
            random.nextBytes(plain);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            try (OutputStream encrypting = encryption.encrypting(out)) {
                encrypting.write(plain);
            }
            byte[] whole = out.toByteArray();
            assertThat(open(encryption, whole)).isEqualTo(plain);

            byte[] flipped = whole.clone();
            flipped[random.nextInt(whole.length)] ^= 1;
            for (byte[] damaged : List.of(
                    flipped,
                    Arrays.copyOf(whole, random.nextInt(whole.length)),
                    Arrays.copyOf(whole, whole.length - size % Encryption.PIECE - 16),
                    Arrays.copyOf(whole, whole.length + 1))) {
                assertThatThrownBy(() -> open(encryption, damaged)).isInstanceOf(IOException.class);
            }
            for (Encryption other : List.of(
                    new Encryption(keys, "newer"), new Encryption(new CopyKeys(RecoveryKey.generate()), "name"))) {
                assertThatThrownBy(() -> open(other, whole)).isInstanceOf(IOException.class);
            }
        }
    }

    static byte[] open(Encryption encryption, byte[] bytes) throws IOException {
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        encryption.decrypt(new ByteArrayInputStream(bytes), plain);
        return plain.toByteArray();
    }
}
