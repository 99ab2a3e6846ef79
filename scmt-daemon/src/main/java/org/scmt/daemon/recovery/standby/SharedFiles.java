package org.scmt.daemon.recovery.standby;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.config.SettingsReader;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.recovery.backup.StateFiles;
import org.scmt.invoked.Json;

/** Syncs the active master's settings, keys and plugin state to the standby, through the EncryptedStore. */
final class SharedFiles {
    private static final String INDEX = "index";
    private static final String OF_ONE_MASTER = ".local.yaml";
    private static final long MAX_BYTES = 2L << 30;
    private static final int MAX_TRIES = 5;
    private static final int MAX_FILES = 10_000;

    private final Layout layout;
    private final StateFiles kept;
    private final EncryptedStore store;
    /** The files that both the store and this master had at the last sync. */
    private List<SharedFile> agreed = List.of();

    /** Whether the last pull failed, so that pushing would undo newer work. */
    private boolean behind;

    SharedFiles(Layout layout, EncryptedStore store) {
        this.layout = layout;
        this.kept = new StateFiles(layout);
        this.store = store;
    }

    static SharedFiles open(Layout layout, Database database) throws IOException {
        return new SharedFiles(layout, new EncryptedStore(database, Files.readString(layout.pairKey())));
    }

    synchronized void push() throws IOException {
        if (behind) {
            throw new IOException("this master took over without the latest ones. Check its own, then restart scmtd");
        }
        for (int tries = 1; !tryToPush(); tries++) {
            if (tries == MAX_TRIES) {
                throw new IOException("they change faster than they can be copied");
            }
        }
    }

    /** Returns false if a file changed before it was read. The store then still describes the earlier files. */
    private boolean tryToPush() throws IOException {
        List<SharedFile> files = here();
        if (files.equals(agreed)) {
            return true;
        }
        if (files.size() > MAX_FILES
                || files.stream().mapToLong(SharedFile::size).sum() > MAX_BYTES) {
            throw new IOException("/etc/scmt and /var/lib/scmt/state hold more than 2 GiB or 10,000 files");
        }
        // Half-edited settings would prevent the other master from starting.
        SettingsReader.read(layout.etc());
        Set<String> stored = store.names();
        Set<String> used = new HashSet<>(Set.of(INDEX));
        for (SharedFile file : files) {
            if (used.add(file.key()) && !stored.contains(file.key()) && file.size() > 0) {
                Path path = kept.pathOf(file.name());
                try (InputStream content = Files.newInputStream(path)) {
                    // Once it is open, a file that replaces it does no harm.
                    if (!SharedFile.of(file.name(), path).equals(file)) {
                        return false;
                    }
                    store.add(file.key(), content);
                }
            }
        }
        store.replace(INDEX, Json.write(files).getBytes(UTF_8));
        store.removeAllBut(used);
        agreed = files;
        return true;
    }

    /** Fails if the key is wrong. */
    List<SharedFile> index() throws IOException {
        ByteArrayOutputStream index = new ByteArrayOutputStream();
        store.get(INDEX, index);
        if (index.size() == 0) {
            throw new IOException("the active master has shared no files yet");
        }
        return Json.CODEC.listOfFrom(SharedFile.class, index.toByteArray());
    }

    synchronized void pull() throws IOException {
        behind = true;
        List<SharedFile> wanted = index();
        List<SharedFile> present = here();
        Map<String, Boolean> folders =
                wanted.stream().collect(Collectors.toMap(SharedFile::name, SharedFile::isFolder));
        // Children before parents. A folder that still holds this machine's own files stays.
        present.stream()
                .filter(file -> !Objects.equals(folders.get(file.name()), file.isFolder()))
                .map(SharedFile::name)
                .sorted(Comparator.reverseOrder())
                .forEach(name -> kept.pathOf(name).toFile().delete());
        Set<SharedFile> same = Set.copyOf(present);
        for (SharedFile file : wanted) {
            if (!same.contains(file)) {
                file.place(kept.pathOf(file.name()), store);
            }
        }
        agreed = wanted;
        behind = false;
    }

    private List<SharedFile> here() throws IOException {
        List<SharedFile> files = new ArrayList<>();
        for (Map.Entry<String, Path> file : kept.all().entrySet()) {
            if (!file.getKey().endsWith(OF_ONE_MASTER)) {
                files.add(SharedFile.of(file.getKey(), file.getValue()));
            }
        }
        return files;
    }
}
