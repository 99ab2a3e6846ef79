package org.scmt.daemon.recovery.backup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.output.ProxyOutputStream;
import org.scmt.api.base.AtomicFile;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Dump;
import org.scmt.daemon.master.reconciler.BackupSteps;
import org.scmt.daemon.master.users.User;
import org.scmt.daemon.master.users.Users;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** Writes backups: the database, and the files that no step could make again. */
public final class Backups {
    static final String TABLES = "tables";

    public enum Scope {
        DAILY,
        NO_USER_FILES,
        ALL
    }

    public interface Meter {
        void read(long bytes, long ofAbout);
    }

    /**
     * What the admin should know of a backup.
     *
     * @param changed files that changed while they were read
     * @param missing what the backup lacks; it is still usable
     */
    public record Problems(List<String> changed, List<String> missing) {}

    private final Layout layout;
    private final Database database;
    private final String cluster;
    private final IOSupplier<List<BackupSteps.Declared>> steps;
    private volatile boolean heldUp;

    public Backups(Layout layout, Database database, String cluster, IOSupplier<List<BackupSteps.Declared>> steps) {
        this.layout = layout;
        this.database = database;
        this.cluster = cluster;
        this.steps = steps;
    }

    Layout layout() {
        return layout;
    }

    /** Whether a large backup is being written. The next one may have to wait for hours. */
    boolean isHeldUp() {
        return heldUp;
    }

    /** Writes a daily backup atomically, readable only by root. Returns what the backup lacks. */
    List<String> writeTo(Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        try (AtomicFile atomic = AtomicFile.beside(file);
                OutputStream out = Files.newOutputStream(atomic.draft())) {
            List<String> missing = writeDaily(out);
            atomic.commitDurably();
            return missing;
        }
    }

    List<String> writeDaily(OutputStream into) throws IOException {
        return write(into, Scope.DAILY, Optional.empty(), (bytes, total) -> {}).missing();
    }

    /**
     * One at a time, as one backup's steps would change the snapshots that another is reading.
     *
     * @param output the file that the stream is saved to, if that is on this machine
     */
    public synchronized Problems write(OutputStream into, Scope scope, Optional<Path> output, Meter meter)
            throws IOException {
        Path scratch = Files.createTempDirectory(layout.data(), ".backup-");
        heldUp = scope != Scope.DAILY;
        try {
            TruncatedLines changed = new TruncatedLines();
            TruncatedLines missing = new TruncatedLines();
            // Tables before files, so that the files include the results of every step that is stored as passed.
            Map<String, Path> entries = labelAndTables(scratch);
            List<Tree> trees = trees(scope, missing);
            checkSettings(missing);
            entries.putAll(new StateFiles(layout).forBackup());
            if (trees.isEmpty()) {
                Archive.pack(entries, into);
            } else {
                entries.put(Tree.LIST, Files.writeString(scratch.resolve(Tree.LIST), Json.write(trees)));
                TreePacker packer = new TreePacker(layout, trees, output);
                long total = packer.estimate();
                Archive.pack(entries, rest -> packer.pack(metered(rest, total, meter), changed, missing), into);
            }
            return new Problems(changed.lines(), missing.lines());
        } finally {
            heldUp = false;
            PathUtils.deleteDirectory(scratch);
        }
    }

    /** The daemon goes on with its last valid settings, but a restore has only the files. */
    private void checkSettings(TruncatedLines missing) throws IOException {
        try {
            SettingsReader.read(layout.etc());
        } catch (Refusal refusal) {
            refusal.getMessage().lines().forEach(fault -> missing.add("The settings have an error: " + fault));
        }
    }

    private Map<String, Path> labelAndTables(Path scratch) throws IOException {
        String now = Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
        Path label = Files.writeString(
                scratch.resolve(BackupManifest.FILE),
                Json.write(new BackupManifest(BackupManifest.FORMAT, database.version(), cluster, now)));
        new Dump(scratch.resolve(TABLES)).takeFrom(database);
        Map<String, Path> entries = new LinkedHashMap<>(Map.of(BackupManifest.FILE, label));
        StateFiles.gather(scratch.resolve(TABLES), TABLES, entries);
        return entries;
    }

    /** One plugin's failure must not make the whole backup fail. */
    private List<Tree> trees(Scope scope, TruncatedLines missing) throws IOException {
        List<Tree> trees = new ArrayList<>();
        for (BackupSteps.Declared declared : steps.get()) {
            if (declared.result().passed()) {
                trees.addAll(Tree.namedIn(declared.result().output()));
            } else {
                missing.add(declared.step() + " failed: " + declared.result().lastLine());
            }
        }
        Path shared = layout.root().resolve(Tree.SHARED.path());
        if (scope == Scope.ALL && Files.isDirectory(shared)) {
            trees.add(Tree.SHARED);
        }
        if (scope == Scope.ALL && !hasHomes(shared.resolve("home"))) {
            missing.add(
                    "The homes are not in /cluster/home. Is its disk mounted? If they are gone, run 'scmt user add' for each user.");
        }
        return trees.stream()
                .filter(tree -> scope != Scope.DAILY || !tree.large())
                .distinct()
                .toList();
    }

    /** A step may have made the empty folder while the disk was not mounted. */
    private boolean hasHomes(Path folder) {
        List<User> users = new Users(database, () -> {})
                .all().stream().filter(User::isPresent).toList();
        return Files.isDirectory(folder)
                && (users.isEmpty() || users.stream().anyMatch(user -> Files.isDirectory(folder.resolve(user.name()))));
    }

    private static OutputStream metered(OutputStream stream, long total, Meter meter) {
        return new ProxyOutputStream(stream) {
            private long done;

            @Override
            protected void afterWrite(int count) {
                done += count;
                meter.read(done, total);
            }
        };
    }
}
