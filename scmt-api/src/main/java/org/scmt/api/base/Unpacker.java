package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BiFunction;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Unpacks a node's archive into a folder. No entry can change anything outside that folder. */
public record Unpacker(Path folder) {
    /** No setuid bit, or a node could use it to gain the caller's rights. */
    private static final int KEPT_MODE = 0777;

    private static final int OWNER_ALL = 0700;

    /** Returns the number of files. */
    public int unpack(Path archive) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new BufferedInputStream(Files.newInputStream(archive)), ISO_8859_1.name())) {
            return unpack(tar, (entry, name) -> Optional.of(name));
        }
    }

    /** The function renames or skips each entry. The stream must read names as Latin-1, and stays open. */
    public int unpack(TarArchiveInputStream tar, BiFunction<TarArchiveEntry, Path, Optional<Path>> naming)
            throws IOException {
        int files = 0;
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            Optional<Path> name = naming.apply(entry, FileNames.fromRaw(entry.getName()));
            if (name.isEmpty()) {
                continue;
            }
            Path path = placeOf(name.get());
            if (entry.isDirectory()) {
                makeFolder(path);
                Files.setAttribute(path, "unix:mode", (entry.getMode() & KEPT_MODE) | OWNER_ALL);
            } else if (entry.isSymbolicLink() || entry.getLinkFlag() == TarConstants.LF_NORMAL) {
                replace(path, entry, tar);
                files++;
            }
        }
        return files;
    }

    private Path placeOf(Path name) throws IOException {
        Path path = folder.resolve(name).normalize();
        if (!path.startsWith(folder) || path.equals(folder)) {
            throw new IOException(
                    "it sent the name " + Text.quote(name.toString()) + ", which points outside its folder");
        }
        return path;
    }

    /** An earlier entry may have been a link, which must not be followed. */
    private void makeFolder(Path path) throws IOException {
        if (!path.equals(folder)) {
            makeFolder(requireNonNull(path.getParent()));
        }
        if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            try {
                Files.createDirectory(path);
            } catch (FileAlreadyExistsException e) {
                // Another node's archive may have made it just now.
                if (!Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                    throw new IOException(Text.line(path.toString(), 200) + " is in the way of a folder", e);
                }
            }
        }
    }

    private void replace(Path path, TarArchiveEntry entry, InputStream content) throws IOException {
        makeFolder(requireNonNull(path.getParent()));
        if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
                && !Files.isSymbolicLink(path)
                && !Files.isRegularFile(path)) {
            throw new IOException(Text.line(path.toString(), 200) + " is in the way of a file");
        }
        try (AtomicFile file = AtomicFile.beside(path)) {
            Path draft = file.draft();
            if (entry.isSymbolicLink()) {
                Files.delete(draft);
                Files.createSymbolicLink(draft, FileNames.fromRaw(entry.getLinkName()));
            } else {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    content.transferTo(out);
                }
                Files.setLastModifiedTime(draft, entry.getLastModifiedTime());
                Files.setAttribute(draft, "unix:mode", entry.getMode() & KEPT_MODE);
            }
            file.commit();
        }
    }
}
