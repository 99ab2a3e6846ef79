package org.scmt.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** Unpacks what a node sent into a folder. Whatever the archive says, nothing outside it is touched. */
public record Unpacker(Path folder) {
    /** Not set-user-id, or a node could plant a way to the caller's rights. */
    private static final int KEPT_MODE = 0777;

    private static final int OWNER_ALL = 0700;

    /** Returns the number of files. */
    public int unpack(Path archive) throws IOException {
        try (TarArchiveInputStream tar =
                new TarArchiveInputStream(new BufferedInputStream(Files.newInputStream(archive)), UTF_8.name())) {
            return unpack(tar, entry -> Optional.of(entry.getName()));
        }
    }

    /** Stores each entry under the name that it is given, or not at all. The stream stays open. */
    public int unpack(TarArchiveInputStream tar, Function<TarArchiveEntry, Optional<String>> naming)
            throws IOException {
        int files = 0;
        try {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                Optional<String> name = naming.apply(entry);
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
        } catch (InvalidPathException e) {
            throw new IOException("it sent a name that no file can have", e);
        }
        return files;
    }

    private Path placeOf(String name) throws IOException {
        Path path = folder.resolve(name).normalize();
        if (!path.startsWith(folder) || path.equals(folder)) {
            throw new IOException("it sent the name " + Text.quote(name) + ", which leads out of its folder");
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
        Path parent = requireNonNull(path.getParent());
        makeFolder(parent);
        Path draft = Files.createTempFile(parent, ".scmt-", null);
        try {
            if (entry.isSymbolicLink()) {
                Files.delete(draft);
                Files.createSymbolicLink(draft, Path.of(entry.getLinkName()));
            } else {
                try (OutputStream out = Files.newOutputStream(draft)) {
                    content.transferTo(out);
                }
                Files.setLastModifiedTime(draft, entry.getLastModifiedTime());
                Files.setAttribute(draft, "unix:mode", entry.getMode() & KEPT_MODE);
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
