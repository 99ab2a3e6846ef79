package org.scmt.daemon.recovery.backup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.FILE;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Layout;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.invoked.Refusal;

/** From one made-up master to another, with embedded databases. */
class RestoreTest {
    @TempDir
    Path root;

    Layout old;
    Layout blank;
    Path file;
    int stops;

    @BeforeEach
    void backUp() throws IOException {
        old = Masters.setUp(root.resolve("old"));
        blank = Masters.blank(root.resolve("blank"));
        file = root.resolve("backup");
        Files.setAttribute(
                Fixtures.write(old.etc().resolve("event.d/device.init.d/" + "n".repeat(150)), "true"),
                "unix:mode",
                0750);
        Files.createSymbolicLink(old.etc().resolve("link"), Path.of("/nowhere"));
        Fixtures.write(old.data().resolve("state/mine/export/secret"), "kept");
        Fixtures.write(old.data().resolve("state/mine/packages"), "of that machine");
        Fixtures.write(old.recoveryKey(), "the cluster's");
        try (Database database = Database.open(Optional.empty(), old)) {
            new Ledger(database).change(List.of("master:1", "node:1"), ledger -> ledger.withSetup("core", true));
            new Backups(old, database, "attic", List::of).writeTo(file);
        }
    }

    List<String> restore(Path from, String port, boolean force) throws IOException {
        return new Restore(blank, Optional.ofNullable(port), force, () -> stops++).from(from, true);
    }

    void assertRefused(Path from, String port, String words) throws IOException {
        assertThatThrownBy(() -> restore(from, port, false))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining(words);
        assertThat(stops).isZero();
        assertThat(blank.data()).isEmptyDirectory();
        assertThat(blank.etc().toFile().list()).containsExactly("scmt.yaml");
    }

    /** The backup with one file's text changed. */
    Path with(String name, UnaryOperator<String> change) throws IOException {
        Path folder = Files.createTempDirectory(root, null);
        Archive.unpack(file, folder);
        Files.writeString(folder.resolve(name), change.apply(Files.readString(folder.resolve(name))));
        Map<String, Path> entries = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.skip(1).forEach(path -> entries.put(folder.relativize(path).toString(), path));
        }
        Archive.pack(entries, Files.newOutputStream(root.resolve("changed")));
        return root.resolve("changed");
    }

    @Test
    void theBoardsStaySetUpAndTheMasterStartsOver() throws IOException {
        assertThat(restore(file, null, false)).singleElement().asString().contains("attic");
        try (Database database = Database.open(Optional.empty(), blank)) {
            assertThat(new Ledger(database).hostLedgers()).containsOnlyKeys("node:1");
        }
        assertThat(blank.privateKey()).hasSameBinaryContentAs(old.privateKey());
        Path step = blank.etc().resolve("event.d/device.init.d/" + "n".repeat(150));
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(step)))
                .isEqualTo("rwxr-x---");
        assertThat(Files.readSymbolicLink(blank.etc().resolve("link"))).hasToString("/nowhere");
        assertThat(Files.getLastModifiedTime(blank.data().resolve("state/mine/export/secret"))
                        .toMillis())
                .isEqualTo(Files.getLastModifiedTime(old.data().resolve("state/mine/export/secret"))
                        .toMillis());
        assertThat(blank.data().resolve("state/mine/packages")).doesNotExist();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void theRecoveryKeyIsTheBackupsAndNoOtherIsLost() throws IOException {
        Fixtures.write(blank.recoveryKey(), "of other boards");
        assertThat(restore(file, null, false)).first().asString().contains(".recovery-key");
        assertThat(blank.recoveryKey()).hasContent("the cluster's");
        assertThat(blank.backups().toFile().listFiles()).singleElement(FILE).hasContent("of other boards");
    }

    @Test
    void aFirstFormatBackupLeavesTheMastersRecoveryKeyOrSaysThatThereIsNone() throws IOException {
        Path released = Path.of("src/test/resources/releases/0.1.0/backup.tar.gz");
        assertThat(restore(released, null, false)).anyMatch(note -> note.contains("scmt recovery-key"));
        Fixtures.write(blank.recoveryKey(), "made since");
        assertThat(restore(released, null, true)).noneMatch(note -> note.contains("recovery"));
        assertThat(blank.recoveryKey()).hasContent("made since");
    }

    /** A changed back-reference may point to other zeros of tar's padding, and then does no harm. */
    static boolean unpacksAlike(byte[] one, byte[] other) {
        try {
            return one.length == other.length
                    && Arrays.equals(
                            new GZIPInputStream(new ByteArrayInputStream(one)).readAllBytes(),
                            new GZIPInputStream(new ByteArrayInputStream(other)).readAllBytes());
        } catch (IOException damaged) {
            return false;
        }
    }

    @Test
    void aDamagedBackupChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        Random random = new Random(2);
        for (int round = 0; round < 30; round++) {
            // Not gzip's own header, whose time and system mean nothing.
            int at = 10 + random.nextInt(whole.length - 10);
            byte[] damaged = round % 2 == 0 ? Arrays.copyOf(whole, at) : whole.clone();
            if (round % 2 == 1) {
                damaged[at] ^= 0x55;
            }
            if (!unpacksAlike(whole, damaged)) {
                assertRefused(Files.write(root.resolve("damaged"), damaged), null, "is damaged");
            }
        }
        assertRefused(Files.writeString(root.resolve("text"), "hello"), null, "not an SCMT backup");
        Archive.pack(Map.of("notes", root.resolve("text")), Files.newOutputStream(root.resolve("homes")));
        assertRefused(root.resolve("homes"), null, "is an archive, but not an SCMT backup");
        assertRefused(with("tables/setups.jsonl", rows -> rows + "[1"), null, "setups");
    }

    @Test
    void aDamagedBackupLeavesNoFolderThatCannotBeDeleted() throws IOException {
        Path closed = Files.setAttribute(Files.createDirectory(root.resolve("closed")), "unix:mode", 0);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Archive.pack(Map.of("closed", closed), bytes);
        Path cut = Files.write(root.resolve("cut"), Arrays.copyOf(bytes.toByteArray(), bytes.size() - 1));
        Path folder = Files.createDirectory(root.resolve("unpacked"));
        assertThatThrownBy(() -> Archive.unpack(cut, folder)).isInstanceOf(IOException.class);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("closed"))))
                .startsWith("rwx");
    }

    @Test
    void aNewerBackupChangesNothing() throws IOException {
        assertRefused(
                with(BackupManifest.FILE, label -> label.replaceFirst("\"tables\":\\d+", "\"tables\":999,\"more\":1")),
                null,
                "newer SCMT");
        assertRefused(
                with(BackupManifest.FILE, label -> label.replace("\"format\":2", "\"format\":3")), null, "newer SCMT");
    }

    @Test
    void theTablesOfAnEarlierReleaseAreMigrated() throws IOException {
        try (Database third = Database.embeddedAt(3, root.resolve("third"))) {
            new EventLog(third).add(EventLog.Kind.WARNING, null, "old");
            new Backups(old, third, "attic", List::of).writeTo(file);
        }
        restore(file, null, false);
        try (Database database = Database.open(Optional.empty(), blank)) {
            assertThat(new EventLog(database).between(0, 1))
                    .map(EventInfo::message)
                    .containsExactly("old");
            assertThat(new Queues(database, () -> {}).all()).hasSize(1);
        }
    }

    @Test
    void thisMastersInterfaceAndDatabaseWin() throws IOException {
        Path moved = with("etc/scmt.yaml", empty -> "database: {url: 'jdbc:mysql://gone/scmt', user: scmt}");
        Files.move(blank.root().resolve("sys/class/net/eth1"), blank.root().resolve("sys/class/net/end0"));
        assertRefused(moved, null, "--interface");
        restore(moved, "end0", false);
        Settings settings = SettingsReader.read(blank.etc());
        assertThat(settings.cluster().networkInterface()).isEqualTo("end0");
        assertThat(settings.database()).isEmpty();
    }

    @Test
    void aClusterIsReplacedOnlyByForceAndAfterItsOwnBackup() throws IOException {
        restore(file, null, false);
        assertThatThrownBy(() -> restore(file, null, false)).hasMessageContaining("--force");
        restore(file, null, true);
        assertThat(blank.backups().toFile().list()).singleElement().asString().startsWith("before-restore-");
    }

    @Test
    void aDatabaseThatIsNewerOrDamagedIsSetAside() throws IOException {
        try (Database newer = Database.open(Optional.empty(), blank)) {
            newer.write(sql -> sql.execute("UPDATE flyway_schema_history SET version = '999' WHERE version = '5'"));
        }
        assertThat(restore(file, null, true)).first().asString().contains("does not open");

        blank = Masters.blank(root.resolve("damaged"));
        Fixtures.write(blank.database().resolve("scmt.mv.db"), "noise".repeat(5000));
        restore(file, null, true);
        assertThat(blank.data()).isDirectoryContaining("glob:**/database.before-restore-*");
        try (Database database = Database.open(Optional.empty(), blank)) {
            assertThat(new Ledger(database).hostLedgers()).containsOnlyKeys("node:1");
        }
    }

    @Test
    void theLastFewDaysAreKeptAndNoOtherFileIsTouched() throws IOException {
        Fixtures.write(old.backups().resolve("mine.tar.gz"), "");
        try (Database database = Database.open(Optional.empty(), old);
                DailyBackups dailyBackups = new DailyBackups(
                        new Backups(old, database, "attic", List::of),
                        () -> new Settings.Backup(old.backups(), 2),
                        new EventLog(database))) {
            IntStream.of(1, 2, 2, 5).forEach(day -> dailyBackups.startMissing(LocalDate.of(2030, 1, day)));
        }
        assertThat(old.backups().toFile().list())
                .containsExactlyInAnyOrder("mine.tar.gz", "scmt-2030-01-02.tar.gz", "scmt-2030-01-05.tar.gz");
    }

    @Test
    void incompleteDailyBackupsDoNotPushOutTheLastCompleteOne() throws IOException {
        List<BackupSteps.Declared> steps = new ArrayList<>();
        try (Database database = Database.open(Optional.empty(), old);
                DailyBackups dailyBackups = new DailyBackups(
                        new Backups(old, database, "attic", () -> steps),
                        () -> new Settings.Backup(old.backups(), 2),
                        new EventLog(database))) {
            IntStream.of(1, 2).forEach(day -> dailyBackups.startMissing(LocalDate.of(2030, 1, day)));
            steps.add(new BackupSteps.Declared("etcd", new Result(1, "it is down")));
            IntStream.of(3, 4, 5, 5).forEach(day -> dailyBackups.startMissing(LocalDate.of(2030, 1, day)));
        }
        assertThat(old.backups().toFile().list())
                .containsExactlyInAnyOrder(
                        "scmt-2030-01-02.tar.gz",
                        "scmt-2030-01-04.tar.gz.incomplete",
                        "scmt-2030-01-05.tar.gz.incomplete");
    }

    void backUpWithSettings(String text) throws IOException {
        Fixtures.write(old.etc().resolve("conf.d/mine.yaml"), text);
        try (Database database = Database.open(Optional.empty(), old)) {
            assertThat(new Backups(old, database, "attic", List::of).writeTo(file))
                    .singleElement()
                    .asString()
                    .contains("mine.yaml");
        }
    }

    @Test
    void aBackupWithAnEmptySettingsFileIsIncompleteAndIsRestoredWithANote() throws IOException {
        backUpWithSettings("");
        assertThat(restore(file, null, false)).anyMatch(note -> note.contains("'conf.d/mine.yaml' is empty"));
        assertThat(SettingsReader.read(blank.etc()).cluster().networkInterface())
                .isEqualTo("eth1");
    }

    @Test
    void aBackupWithATypoInTheSettingsIsIncomplete() throws IOException {
        backUpWithSettings("admision: approve");
        assertRefused(file, null, blank.etc().resolve("conf.d/mine.yaml") + ":1");
    }
}
