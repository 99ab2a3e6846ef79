package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.function.IOFunction;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * Makes this machine the master that a backup describes. Everything is checked before anything changes.
 *
 * @param port the interface that leads to the boards, if it has another name here
 * @param force whether a cluster that is here already may be replaced
 * @param stopDaemon called once all checks have passed
 */
public record Restore(Layout layout, Optional<String> port, boolean force, Runnable stopDaemon) {
    private static final String OVERRIDES = "conf.d/zz-restored.yaml";

    /** Returns what to tell the admin. */
    public List<String> from(Path file, boolean withUserFiles) throws IOException {
        return inScratch(scratch -> {
            Optional<Settings.DatabaseServer> server = SettingsReader.databaseIn(layout.etc());
            if (server.filter(Settings.DatabaseServer::namesReplica).isPresent()) {
                throw Refusal.badInput("This master shares its database with another. First run: scmt standby end");
            }
            UnpackedBackup backup = UnpackedBackup.from(file, scratch);
            List<String> notes = new ArrayList<>();
            String cluster = fitSettings(backup, server, notes).cluster().name();
            boolean occupied = isOccupied(backup, server);
            if (occupied && !force) {
                throw Refusal.badInput(
                        "This master, or its database, has a cluster already. To replace it, add --force, which backs it up first.");
            }
            List<Tree> trees = backup.trees().stream()
                    .filter(tree -> withUserFiles || !tree.equals(Tree.SHARED))
                    .toList();
            try (StagedTrees staged = new StagedTrees(layout, trees)) {
                staged.unpack(backup.rest());
                stopDaemon.run();
                markRoots();
                Optional<Settings.DatabaseServer> present = server.filter(any -> occupied);
                if (present.isEmpty() && Files.exists(layout.database())) {
                    setAsideIfUnreadable().ifPresent(notes::add);
                }
                if (occupied || Files.exists(layout.database())) {
                    notes.add("What was here before is in " + keepPresent(present, cluster) + ".");
                }
                // Files before the database, or an interrupted restore would leave a master that creates empty homes.
                notes.addAll(staged.place());
            }
            String made = Text.line(backup.manifest().made(), 40);
            try (Database database = Database.open(server, layout)) {
                backup.tables().putInto(database);
                new EventLog(database).addCommand("root", "restore as of " + made);
            }
            // Left here, it would be opened if the settings that name the server were lost, and be out of date.
            if (server.isPresent() && Files.exists(layout.database())) {
                notes.add("The embedded database is no longer used, and is now " + setEmbeddedAside() + ".");
            }
            // A restored master has no standby.
            Files.deleteIfExists(layout.standbySettings());
            Files.deleteIfExists(layout.pairKey());
            settleRecoveryKey(backup).ifPresent(notes::add);
            moveInto(backup.etc(), layout.etc());
            moveInto(backup.data(), layout.data());
            notes.add("Restored the cluster " + cluster + " as it was at "
                    + made + ", into "
                    + server.map(String::valueOf).orElse("the embedded database") + ".");
            return notes;
        });
    }

    /** From the newest copy, unless another is named. */
    public List<String> fromNodes(CopyFetcher nodes, Optional<String> name) throws IOException {
        return inScratch(scratch -> {
            List<String> notes = new ArrayList<>(from(nodes.fetch(name, scratch), false));
            notes.add("The nodes keep no users' files. If /cluster is lost, get them back from a full backup with: "
                    + "scmt restore --only-user-files FILE");
            return notes;
        });
    }

    /** Leaves the cluster as it is, and the daemon running. */
    public List<String> userFilesFrom(Path file) throws IOException {
        return inScratch(scratch -> {
            UnpackedBackup backup = UnpackedBackup.from(file, scratch);
            if (!backup.trees().contains(Tree.SHARED)) {
                throw Refusal.badInput(
                        "That backup has no users' files. Name one that 'scmt backup' wrote without --no-user-files.");
            }
            try (StagedTrees staged = new StagedTrees(layout, List.of(Tree.SHARED))) {
                staged.unpack(backup.rest());
                return staged.place();
            }
        });
    }

    /** Like userFilesFrom, for what plugins keep on a master, such as the NameNode that a standby lacks. */
    public List<String> pluginDataFrom(Path file) throws IOException {
        return inScratch(scratch -> {
            UnpackedBackup backup = UnpackedBackup.from(file, scratch);
            if (Files.mismatch(layout.privateKey(), backup.data().resolve("keys/id_ed25519")) >= 0) {
                throw Refusal.badInput(
                        "That backup is of another cluster. To take its place: scmt restore --force FILE");
            }
            List<Tree> ofPlugins = backup.trees().stream()
                    .filter(tree -> !tree.equals(Tree.SHARED))
                    .toList();
            try (StagedTrees staged = new StagedTrees(layout, ofPlugins)) {
                List<Tree> missing = staged.missingOfPlugins();
                if (missing.isEmpty()) {
                    throw Refusal.badInput("That backup has no plugin's data that this master lacks.");
                }
                staged.unpack(backup.rest());
                List<String> notes = new ArrayList<>(staged.place());
                missing.forEach(tree -> notes.add("Restored /" + Text.line(tree.path(), 300) + "."));
                notes.add("If a plugin's step has failed without it, run: sudo scmt retry master");
                return notes;
            }
        });
    }

    /** No backup has the nodes' roots. The plugin netboot sets a marked one aside, if the backup does not list it. */
    private void markRoots() throws IOException {
        Path roots = layout.netboot().resolve("roots");
        for (String root : Objects.requireNonNullElse(roots.toFile().list(), new String[0])) {
            PathUtils.touch(roots.resolve(root).resolve("before-restore"));
        }
    }

    private List<String> inScratch(IOFunction<Path, List<String>> work) throws IOException {
        Path scratch = Files.createTempDirectory(Files.createDirectories(layout.data()), ".restore-");
        try {
            return work.apply(scratch);
        } finally {
            PathUtils.deleteDirectory(scratch);
        }
    }

    /** Never simply overwrites this master's key, because boards' console passwords may be derived from it. */
    private Optional<String> settleRecoveryKey(UnpackedBackup backup) throws IOException {
        Path own = layout.recoveryKey();
        Path brought = backup.data().resolve(layout.data().relativize(own));
        if (!Files.exists(brought)) {
            return Files.exists(own)
                    ? Optional.empty()
                    : Optional.of("This backup has no recovery key, so the cluster gets a new one. "
                            + "Print it, and keep it: sudo scmt recovery-key");
        }
        if (!Files.exists(own) || Files.mismatch(own, brought) < 0) {
            return Optional.empty();
        }
        Path aside = layout.backups().resolve("before-restore-" + Instant.now().getEpochSecond() + ".recovery-key");
        SecretFile.write(aside, out -> Files.copy(own, out));
        return Optional.of("The recovery key is now the backup's. The one that was here is in " + aside + ".");
    }

    /** The database is the one that this master's own settings name. The backup's settings decide all else. */
    private Settings fitSettings(UnpackedBackup backup, Optional<Settings.DatabaseServer> server, List<String> notes)
            throws IOException {
        for (Path empty : SettingsReader.emptyFilesIn(backup.etc())) {
            Files.delete(empty);
            notes.add(
                    "The backup's " + Text.quote(backup.etc().relativize(empty).toString())
                            + " is empty, and was left out. Check the settings.");
        }
        Path own = layout.etc().resolve("conf.d");
        Files.createDirectories(backup.etc().resolve("conf.d"));
        for (String name : Objects.requireNonNullElse(own.toFile().list(), new String[0])) {
            Path beside = backup.etc().resolve("conf.d").resolve(name);
            if (!Files.exists(beside, LinkOption.NOFOLLOW_LINKS)
                    && Files.isRegularFile(own.resolve(name))
                    && !own.resolve(name).equals(layout.standbySettings())) {
                Files.copy(own.resolve(name), beside, StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        Settings settings = settingsIn(backup);
        String cable = port.orElse(settings.cluster().networkInterface());
        if (!Files.exists(layout.root().resolve("sys/class/net").resolve(cable))) {
            throw Refusal.badInput("This machine has no interface " + Text.quote(cable)
                    + ". Name the one that leads to the boards with --interface; 'scmt init' lists them.");
        }
        if (!settings.database().equals(server)
                || !settings.cluster().networkInterface().equals(cable)) {
            Settings.DatabaseServer named = server.orElse(new Settings.DatabaseServer("", "", ""));
            SecretFile.write(
                    backup.etc().resolve(OVERRIDES),
                    "# Written by 'scmt restore'. It wins over the files before it.\n" + "cluster: "
                            + Json.write(Map.of("interface", cable)) + "\ndatabase: " + Json.write(named) + "\n");
            notes.add("This master's own interface and database are set in "
                    + layout.etc().resolve(OVERRIDES) + ".");
        }
        return SettingsReader.read(backup.etc());
    }

    private Settings settingsIn(UnpackedBackup backup) throws IOException {
        try {
            return SettingsReader.read(backup.etc());
        } catch (Refusal refusal) {
            throw Refusal.badInput(
                    "The backup's settings have an error. Use an earlier backup; with --from-nodes, add --copy NAME.\n"
                            + refusal.getMessage()
                                    .replace(
                                            backup.etc().toString(),
                                            layout.etc().toString()));
        }
    }

    /** When a cluster moves to a database server, its own embedded database does not count. */
    private boolean isOccupied(UnpackedBackup backup, Optional<Settings.DatabaseServer> server) throws IOException {
        boolean embedded = Files.exists(layout.database());
        if (server.isEmpty()) {
            return embedded;
        }
        try (Database database = Database.onServer(server.get())) {
            return !new EventLog(database).isEmpty()
                    || (embedded
                            && Files.mismatch(layout.privateKey(), backup.data().resolve("keys/id_ed25519")) >= 0);
        }
    }

    /** Moves a damaged database, or one from a newer release, aside: that is exactly when a restore is needed. */
    private Optional<String> setAsideIfUnreadable() throws IOException {
        try {
            Database.embedded(layout.database()).close();
            return Optional.empty();
        } catch (Refusal unreadable) {
            return Optional.of("The database that was here does not open, and is now " + setEmbeddedAside() + ".");
        }
    }

    private Path setEmbeddedAside() throws IOException {
        return Files.move(
                layout.database(),
                layout.data().resolve("database.before-restore-" + Instant.now().getEpochSecond()));
    }

    private Path keepPresent(Optional<Settings.DatabaseServer> server, String cluster) throws IOException {
        Path file = layout.backups().resolve("before-restore-" + Instant.now().getEpochSecond() + ".tar.gz");
        try (Database database = Database.open(server, layout)) {
            new Backups(layout, database, cluster, List::of).writeTo(file);
        }
        return file;
    }

    /** Files that the backup lacks stay. */
    private static void moveInto(Path from, Path into) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.sorted().toList()) {
                Path target = into.resolve(from.relativize(path));
                if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                    Files.move(path, target, StandardCopyOption.REPLACE_EXISTING);
                } else if (!Files.isDirectory(target)) {
                    Files.copy(path, target, StandardCopyOption.COPY_ATTRIBUTES);
                }
            }
        }
    }
}
