package org.scmt.daemon.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** A tar.gz of a folder, with modes, times and links. Its checksum is what shows damage. */
final class Archive {
    /** Above any cluster's settings and plugins, and below what a damaged or foreign file might unpack to. */
    private static final long MAX_BYTES = 8L << 30;

    private static final int MAX_FILES = 500_000;

    private Archive() {}

    /** The entries map each name in the archive to its file, with folders before their contents. */
    static void pack(Map<String, Path> entries, OutputStream into) throws IOException {
        try (TarArchiveOutputStream tar =
                new TarArchiveOutputStream(new GZIPOutputStream(new BufferedOutputStream(into)), UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            for (Map.Entry<String, Path> named : entries.entrySet()) {
                Path path = named.getValue();
                boolean link = Files.isSymbolicLink(path);
                TarArchiveEntry entry = link
                        ? new TarArchiveEntry(named.getKey(), TarConstants.LF_SYMLINK)
                        : new TarArchiveEntry(path, named.getKey());
                entry.setMode((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777);
                entry.setLinkName(link ? Files.readSymbolicLink(path).toString() : "");
                // Large exports are told apart by their time, so all its digits are kept.
                entry.setLastModifiedTime(Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS));
                tar.putArchiveEntry(entry);
                if (entry.isFile() && !link) {
                    Files.copy(path, tar);
                }
                tar.closeArchiveEntry();
            }
        }
    }

    /** Into a new folder. An IOException means that the file is no whole archive, or that the disk is full. */
    static void unpack(Path file, Path folder) throws IOException {
        try (InputStream bytes = new GZIPInputStream(new BufferedInputStream(Files.newInputStream(file)));
                TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name())) {
            long size = 0;
            int count = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                size += entry.getSize();
                if (size > MAX_BYTES || ++count > MAX_FILES) {
                    throw new IOException("it holds more than 8 GiB or 500,000 files");
                }
                place(entry, tar, folder);
            }
            // The checksum comes last.
            bytes.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static void place(TarArchiveEntry entry, InputStream content, Path folder) throws IOException {
        Path path = entry.resolveIn(folder);
        for (Path above = path.getParent(); above != null && above.startsWith(folder); above = above.getParent()) {
            if (Files.isSymbolicLink(above)) {
                throw new IOException(entry.getName() + " lies behind a link");
            }
        }
        Files.createDirectories(requireNonNull(path.getParent()));
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
            return;
        }
        if (entry.isDirectory()) {
            Files.createDirectory(path);
        } else {
            Files.copy(content, path);
        }
        Files.setAttribute(path, "unix:mode", entry.getMode() & 07777);
        Files.setLastModifiedTime(path, entry.getLastModifiedTime());
    }
}
