package org.scmt.daemon.backup;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.io.file.PathUtils;
import org.scmt.api.Layout;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.database.Dump;
import org.scmt.invoked.Json;

/** Writes backups: the database, and the files that no step could make again. */
public record Backups(Layout layout, Database database, String cluster) {

    static final String TABLES = "tables";

    /** The file appears whole or not at all, and only root can read it. */
    public void writeTo(Path file) throws IOException {
        Path folder = Files.createDirectories(requireNonNull(file.getParent()));
        Path draft = Files.createTempFile(folder, ".backup-", null);
        Path scratch = Files.createTempDirectory(layout.data(), ".backup-");
        try {
            Files.writeString(
                    scratch.resolve(Label.FILE),
                    Json.write(new Label(
                            Label.FORMAT,
                            database.version(),
                            cluster,
                            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString())));
            // Before the files, so that whatever a stored step left behind is among them.
            new Dump(scratch.resolve(TABLES)).takeFrom(database);
            Map<String, Path> entries = new LinkedHashMap<>(Map.of(Label.FILE, scratch.resolve(Label.FILE)));
            KeptFiles.gather(scratch.resolve(TABLES), TABLES, entries);
            entries.putAll(new KeptFiles(layout).all());
            Archive.pack(entries, Files.newOutputStream(draft));
            try (FileChannel written = FileChannel.open(draft, StandardOpenOption.WRITE)) {
                written.force(true);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
            PathUtils.deleteDirectory(scratch);
        }
    }
}
