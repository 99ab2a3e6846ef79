package org.scmt.daemon.base.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.function.IOConsumer;
import org.scmt.api.base.AtomicFile;

public final class SecretFile {
    private SecretFile() {}

    /** Writes the file atomically, syncs it to disk, and makes it readable only by its owner. */
    public static void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    public static void write(Path file, IOConsumer<OutputStream> content) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        try (AtomicFile atomic = AtomicFile.beside(file)) {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(atomic.draft()))) {
                content.accept(out);
            }
            atomic.commitDurably();
        }
    }
}
