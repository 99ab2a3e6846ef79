package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import org.scmt.api.base.AtomicFile;
import org.scmt.daemon.base.common.Digest;

/**
 * A file, folder or link on the active master. Size and modification time are compared instead of contents.
 *
 * @param name as in a backup
 * @param mode including the file type bits
 * @param link the target, or empty if this is not a link
 */
public record SharedFile(String name, int mode, long size, String modified, String link) {
    private static final int KIND = 0170000;
    private static final int FOLDER = 0040000;
    private static final int PLAIN = 0100000;

    static SharedFile of(String name, Path path) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS);
        if ((mode & KIND) == PLAIN) {
            long size = Files.size(path);
            Instant modified = Files.getLastModifiedTime(path).toInstant();
            return new SharedFile(name, mode, size, modified.toString(), "");
        }
        String link =
                (mode & KIND) == FOLDER ? "" : Files.readSymbolicLink(path).toString();
        return new SharedFile(name, mode, 0, "", link);
    }

    boolean isFolder() {
        return (mode & KIND) == FOLDER;
    }

    /** The file's name in the EncryptedStore. */
    String key() {
        return Digest.of(List.of(name, Long.toString(size), modified));
    }

    /** Replaces the path with this file atomically. */
    void place(Path path, EncryptedStore store) throws IOException {
        if (isFolder()) {
            Files.setAttribute(Files.createDirectories(path), "unix:mode", mode & ~KIND);
            return;
        }
        try (AtomicFile file = AtomicFile.beside(path)) {
            Path draft = file.draft();
            if (link.isEmpty()) {
                fill(draft, store);
            } else {
                Files.delete(draft);
                Files.createSymbolicLink(draft, Path.of(link));
            }
            file.commit();
        }
    }

    private void fill(Path draft, EncryptedStore store) throws IOException {
        try (OutputStream out = Files.newOutputStream(draft, StandardOpenOption.SYNC)) {
            store.get(key(), out);
        }
        if (Files.size(draft) != size) {
            throw new IOException(name + " changed while it was copied");
        }
        Files.setAttribute(draft, "unix:mode", mode & ~KIND);
        Files.setLastModifiedTime(draft, FileTime.from(Instant.parse(modified)));
    }
}
