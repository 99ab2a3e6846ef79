package org.scmt.api.base;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes a file under another name and then renames it, so that nobody reads half of it. Closing deletes an unfinished draft. */
public record AtomicFile(Path draft, Path target) implements Closeable {
    /** The draft has a random name in the target's folder, and only its owner can read it. */
    public static AtomicFile beside(Path target) throws IOException {
        return new AtomicFile(Files.createTempFile(target.toAbsolutePath().getParent(), ".scmt-", null), target);
    }

    public void commit() throws IOException {
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    /** The new file also survives a power cut. */
    public void commitDurably() throws IOException {
        sync(draft);
        commit();
        sync(requireNonNull(target.toAbsolutePath().getParent()));
    }

    private static void sync(Path path) throws IOException {
        if (Files.isReadable(path)) {
            try (FileChannel channel = FileChannel.open(path)) {
                channel.force(true);
            }
        }
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(draft);
    }
}
