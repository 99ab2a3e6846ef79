package org.scmt.cli.operations.exec;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each node printed, kept in files so that any amount fits. */
final class OutputFiles implements Closeable {
    private final Path parent;
    private final Map<String, Path> files = new HashMap<>();
    private @Nullable Path directory;

    /** The files go in a private folder inside the parent. */
    OutputFiles(Path parent) {
        this.parent = parent;
    }

    /** Not /tmp, which is often in memory. */
    static OutputFiles temporary() {
        return new OutputFiles(Path.of(System.getenv().getOrDefault("TMPDIR", "/var/tmp")));
    }

    void append(String key, byte[] bytes) throws IOException {
        Files.write(fileOf(key), bytes, StandardOpenOption.APPEND);
    }

    Path fileOf(String key) throws IOException {
        if (directory == null) {
            directory = Files.createTempDirectory(parent, ".scmt-");
            directory.toFile().deleteOnExit();
        }
        Path file = files.get(key);
        if (file == null) {
            file = Files.createFile(directory.resolve(Integer.toString(files.size())));
            // For Ctrl-C.
            file.toFile().deleteOnExit();
            files.put(key, file);
        }
        return file;
    }

    @Override
    public void close() throws IOException {
        for (Path file : files.values()) {
            Files.deleteIfExists(file);
        }
        if (directory != null) {
            Files.delete(directory);
        }
    }
}
