package org.scmt.daemon.recovery.standby;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.commons.io.input.NullInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.SqlServer;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** Two masters in one process, on a real MariaDB. The standby's rounds are made by hand, so nothing waits for its patience. */
class StandbyTest {
    static SqlServer server;

    @TempDir
    Path root;

    final Settings.DatabaseServer where = server.newDatabase();
    final List<String> losses = new CopyOnWriteArrayList<>();
    final List<LeaderLease> leaderLeases = new ArrayList<>();
    Database database;
    Layout one;
    Layout two;
    LeaderLease active;
    Standby standby;

    @BeforeAll
    static void start(@TempDir Path directory) throws IOException {
        server = SqlServer.mariaDb(directory);
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    Layout master(String name) throws IOException {
        Layout layout = new Layout(root.resolve(name));
        Fixtures.write(layout.root().resolve("etc/machine-id"), name);
        Fixtures.write(layout.root().resolve("sys/class/net/eth1/carrier"), "1");
        Fixtures.write(
                layout.etc().resolve("scmt.yaml"),
                "cluster: {interface: eth1}\ndatabase: {url: '" + where.url() + "', user: root}");
        Files.createDirectories(layout.root().resolve("run"));
        routeByDefault(layout, "01012E0A");
        return layout;
    }

    static void routeByDefault(Layout layout, String gateway) throws IOException {
        Fixtures.write(
                layout.root().resolve("proc/net/route"),
                "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\n"
                        + "eth0\t00000000\tFE6433C6\t0003\t0\t0\t0\t00000000\n"
                        + "eth1\t00000000\t" + gateway + "\t0003\t0\t0\t1024\t00000000\n");
    }

    @Test
    void aWrongPortAndAnEnrolledBoardAreRefusedBeforeAnythingChanges() throws IOException {
        Layout third = master("third");
        String key = Files.readString(one.pairKey());
        routeByDefault(third, "FE01A8C0");
        assertThatThrownBy(() -> join(third, key)).hasMessageContaining("eth1 carries the default route");
        Fixtures.write(third.data().resolve("stamp"), "of a node");
        assertThatThrownBy(() -> join(third, key)).hasMessageContaining("scmt remove-device");
        assertThat(third.pairKey()).doesNotExist();
    }

    @Test
    void joinOffersToReplicateOnlyTheMastersOwnFolder() throws IOException {
        assertThat(StandbyJoin.offer(SettingsReader.read(two.etc())))
                .get()
                .asString()
                .contains("mode: replicated");
        Fixtures.write(two.etc().resolve("conf.d/shared.yaml"), "shared: {mode: replicated}");
        assertThat(StandbyJoin.offer(SettingsReader.read(two.etc()))).isEmpty();
    }

    @BeforeEach
    void pair() throws IOException {
        one = master("one");
        two = master("two");
        database = Database.onServer(where);
        Fixtures.write(one.data().resolve("state/mine/secret"), "in the clear");
        Fixtures.write(one.recoveryKey(), "the pair's");
        Fixtures.write(two.recoveryKey(), "left by a purge");
        Fixtures.write(one.pairKey(), EncryptedStore.newSecret());
        LeaseTable.of(database, one).found("one", Ipv4.parse("10.46.255.1"));
        SharedFiles.open(one, database).push();
        active = keep(standby(one).round().orElseThrow());
        join(two, Files.readString(one.pairKey()));
        standby = standby(two);
    }

    void join(Layout layout, String key) throws IOException {
        new StandbyJoin(layout, "eth1", () -> {})
                .accept(
                        Fixtures.write(
                                root.resolve("invitation"),
                                "\uFEFF"
                                        + Json.write(
                                                new Invitation(where.url(), "root", "", key, "10.46.1.1", null, null))
                                        + "\r\n"),
                        step -> {});
    }

    Standby standby(Layout layout) throws IOException {
        return new Standby(layout, SettingsReader.read(layout.etc()), losses::add);
    }

    LeaderLease keep(Standby.Taken taken) {
        leaderLeases.add(taken.leaderLease());
        return taken.leaderLease();
    }

    @AfterEach
    void close() {
        leaderLeases.forEach(LeaderLease::close);
        database.close();
    }

    int roundsUntilTaken() {
        for (int round = 1; round < 100; round++) {
            if (standby.round().map(this::keep).isPresent()) {
                return round;
            }
        }
        throw new AssertionError("it never took the lease");
    }

    @Test
    void bothHaveOneRecoveryKey() {
        assertThat(two.recoveryKey()).hasContent("the pair's");
    }

    @Test
    void theLeaseIsTakenOnlyAfterMoreThanATermWithoutABeat() {
        for (int round = 0; round < 40; round++) {
            LeaseTable.Lease lease = new LeaseTable(database, "one").lease().orElseThrow();
            assertThat(new LeaseTable(database, "one").renew(lease.epoch())).isTrue();
            assertThat(standby.round()).isEmpty();
        }
        active.close();
        assertThat(PeerStatus.ROUND.multipliedBy(roundsUntilTaken() - 1L)).isGreaterThan(LeaderLease.TERM);
    }

    @Test
    void aFormerHolderWritesNothingEvenBeforeItsOwnTermHasRunOut() {
        active.close();
        roundsUntilTaken();
        database.guardWith(active);
        assertThatThrownBy(() -> database.write(sql -> sql.execute("INSERT INTO clusters VALUES ('a', '', '')")))
                .isInstanceOf(Refusal.class);
        assertThat(database.<List<String>>read(sql -> sql.select("SELECT name FROM clusters")
                        .mapTo(String.class)
                        .list()))
                .isEmpty();
        assertThat(losses).isNotEmpty();
        assertThat(one.root().resolve("run/scmt-lease")).content().isEqualToIgnoringWhitespace("0");
        assertThatThrownBy(active::require).isInstanceOf(Refusal.class);
    }

    @Test
    void ofManyWhoSawTheSameLeaseOneTakesIt() {
        active.close();
        LeaseTable.Lease seen = new LeaseTable(database, "one").lease().orElseThrow();
        assertThat(IntStream.range(0, 8)
                        .parallel()
                        .filter(rival -> new LeaseTable(database, "rival" + rival).take(seen))
                        .count())
                .isOne();
    }

    @Test
    void aMasterWhoseCableIsOutHandsOver() {
        Fixtures.write(one.root().resolve("sys/class/net/eth1/carrier"), "0");
        await().pollInterval(PeerStatus.ROUND)
                .until(() -> standby.round().map(this::keep).isPresent());
        assertThat(losses.get(0)).contains("cable");
    }

    /** Nothing can be written where the lease is told to keepalived. */
    void spoilRun(Layout layout) {
        await().ignoreExceptions().until(() -> {
            PathUtils.deleteDirectory(layout.root().resolve("run"));
            return Files.exists(Files.createFile(layout.root().resolve("run")));
        });
    }

    void awaitTakeover() {
        await().atMost(Duration.ofSeconds(40))
                .pollInterval(PeerStatus.ROUND)
                .until(() -> standby.round().map(this::keep).isPresent());
    }

    @Test
    void aMasterThatCannotTellKeepalivedHandsOver() {
        spoilRun(one);
        awaitTakeover();
        assertThat(losses.get(0)).contains("/run");
    }

    @Test
    void aMasterThatRestartsAndCannotTellKeepalivedHandsOver() throws IOException {
        active.close();
        spoilRun(one);
        keep(standby(one).round().orElseThrow());
        awaitTakeover();
        assertThat(losses).anyMatch(why -> why.contains("/run"));
    }

    @Test
    void aMasterThatGetsNoAddressFromKeepalivedHandsOver() {
        Fixtures.write(one.root().resolve("etc/scmt-keepalived.conf"), "");
        Fixtures.write(
                one.root().resolve("run/scmt-keepalived.pid"),
                ProcessHandle.current().pid() + "\n");
        awaitTakeover();
        assertThat(losses.get(0)).contains("no address");
    }

    @Test
    void aStandbyThatCouldNotHoldTheAddressIsNotHandedTo() {
        await().until(() -> faultAfterARound().isEmpty());
        Fixtures.write(two.root().resolve("etc/scmt-keepalived.conf"), "");
        await().until(() -> faultAfterARound().contains("keepalived"));
        assertThatThrownBy(active::handOver).hasMessageContaining("keepalived");
        Fixtures.write(
                two.root().resolve("run/scmt-keepalived.pid"),
                ProcessHandle.current().pid() + "\n");
        await().until(() -> faultAfterARound().isEmpty());
    }

    @Test
    void filesFollowTheActiveMasterAndAreUnreadableInTheDatabase() throws IOException {
        assertThat(two.data().resolve("state/mine/secret")).hasContent("in the clear");
        assertThat(database.<List<byte[]>>read(sql -> sql.select("SELECT sealed FROM vault")
                        .mapTo(byte[].class)
                        .list()))
                .isNotEmpty()
                .noneMatch(bytes -> new String(bytes, ISO_8859_1).matches("(?s).*(clear|secret).*"));

        byte[] large = new byte[1_300_000];
        new Random(1).nextBytes(large);
        Files.setAttribute(Files.write(one.etc().resolve("large"), large), "unix:mode", 0750);
        Files.createSymbolicLink(one.etc().resolve("link"), Path.of("/nowhere"));
        Fixtures.write(one.etc().resolve("conf.d/mine.local.yaml"), "# For this master.");
        Files.delete(one.data().resolve("state/mine/secret"));
        active.shareFiles();
        standby.round();

        assertThat(two.etc().resolve("large")).hasBinaryContent(large).isExecutable();
        assertThat(two.etc().resolve("link")).isSymbolicLink();
        assertThat(two.etc().resolve("conf.d").toFile().list()).containsExactly("zz-standby.local.yaml");
        assertThat(two.data().resolve("state/mine")).isEmptyDirectory();
    }

    @Test
    void halfAFileCountsAsMissingAndIsRemoved() throws IOException {
        active.close();
        EncryptedStore store = new EncryptedStore(database, Files.readString(one.pairKey()));
        InputStream breaking = new SequenceInputStream(new NullInputStream(2_000_000), BrokenInputStream.INSTANCE);
        assertThatThrownBy(() -> store.add("half", breaking)).isInstanceOf(IOException.class);
        Supplier<List<Integer>> parts =
                () -> database.list(row -> row.getInt(1), "SELECT part FROM vault WHERE name = 'half'");
        assertThat(parts.get()).containsExactly(1, 2);
        assertThat(store.names()).doesNotContain("half");
        store.removeAllBut(store.names());
        assertThat(parts.get()).isEmpty();
    }

    @Test
    void aFolderMayBecomeALink() throws IOException {
        PathUtils.deleteDirectory(one.data().resolve("state/mine"));
        Files.createSymbolicLink(one.data().resolve("state/mine"), Path.of("/nowhere"));
        active.shareFiles();
        standby.round();
        assertThat(two.data().resolve("state/mine")).isSymbolicLink();
    }

    @Test
    void theActiveMasterLearnsThatTheStandbyCannotStoreItsFiles() throws IOException {
        // A file of the standby's own keeps a folder where the active master has a file.
        Path obstacle = Fixtures.write(two.etc().resolve("extra/mine.local.yaml"), "# For this master.");
        Fixtures.write(one.etc().resolve("extra"), "news");
        active.shareFiles();
        await().until(() -> faultAfterARound().contains("cannot store"));
        assertThatThrownBy(active::handOver).hasMessageContaining("out of date");

        Files.delete(obstacle);
        await().until(() -> faultAfterARound().isEmpty());
        assertThat(two.etc().resolve("extra")).hasContent("news");
    }

    String faultAfterARound() {
        // These rounds come faster than the holder's own renewals.
        LeaseTable holder = new LeaseTable(database, "one");
        holder.renew(holder.lease().orElseThrow().epoch());
        assertThat(standby.round()).isEmpty();
        return active.fault().orElse("");
    }

    @Test
    void aMasterThatCannotStartHandsTheLeaseOn() throws IOException {
        active.abandon();
        assertThat(standby(one).round()).isEmpty();
        assertThat(roundsUntilTaken()).isOne();
    }

    @Test
    void nobodyJoinsAMasterThatDoesNotRenewAndNoStrangerEndsThePair() throws IOException {
        active.close();
        Layout third = master("three");
        assertThatThrownBy(() -> join(third, Files.readString(one.pairKey()))).hasMessageContaining("does not renew");
        assertThatThrownBy(() -> LeaseTable.dissolve(database, third)).hasMessageContaining("belongs to a pair");
        assertThat(new LeaseTable(database, "one").lease()).isPresent();
    }

    @Test
    void settingsThatAreBrokenStayWhereTheyAre() throws IOException {
        Fixtures.write(one.etc().resolve("scmt.yaml"), "cluster: [");
        active.shareFiles();
        standby.round();
        assertThat(SettingsReader.read(two.etc()).database()).contains(where);
    }

    @Test
    void aWrongKeyAndACopiedCardAreRefused() throws IOException {
        Layout third = master("three");
        assertThatThrownBy(() -> join(third, EncryptedStore.newSecret())).hasMessageContaining("new invitation");
        assertThatThrownBy(() -> join(third, "short")).hasMessageContaining("is not an invitation");
        Fixtures.write(third.root().resolve("etc/machine-id"), "one");
        assertThatThrownBy(() -> join(third, Files.readString(one.pairKey()))).hasMessageContaining("copy of its card");
        assertThat(third.data()).doesNotExist();
    }
}
