package org.scmt.daemon.recovery.backup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOConsumer;
import org.apache.commons.io.input.BoundedInputStream;

/** The backup's tar.gz: SCMT's own files with modes, times and links, then the trees. Its checksum detects damage. */
final class Archive {
    /** Above any cluster's settings and plugins, and below what a damaged or foreign file might unpack to. */
    private static final long MAX_BYTES = 8L << 30;

    private static final int MAX_FILES = 500_000;

    private static final int RECORD = 512;
    private static final int BUFFER = 64 * 1024;

    /** The part of the archive after the list of trees. It is a valid tar by itself. */
    record Rest(Path file, long offset, long size) {
        void copyTo(OutputStream into) throws IOException {
            try (InputStream bytes = open(file)) {
                bytes.skipNBytes(offset);
                bytes.transferTo(into);
            }
        }
    }

    private Archive() {}

    static void pack(Map<String, Path> entries, OutputStream into) throws IOException {
        pack(entries, rest -> rest.write(new byte[2 * RECORD]), into);
    }

    /**
     * @param entries each name in the archive with its file, and folders before their contents
     * @param rest writes further entries, and the end of the tar
     * @param into stays open
     */
    static void pack(Map<String, Path> entries, IOConsumer<OutputStream> rest, OutputStream into) throws IOException {
        GzipParameters quick = new GzipParameters();
        quick.setCompressionLevel(Deflater.BEST_SPEED);
        quick.setBufferSize(BUFFER);
        // Neither stream is closed after a failure, because a partial backup would then look complete.
        GzipCompressorOutputStream gzip = new GzipCompressorOutputStream(into, quick);
        TarArchiveOutputStream tar = new TarArchiveOutputStream(gzip, RECORD, UTF_8.name());
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        for (Map.Entry<String, Path> named : entries.entrySet()) {
            try {
                add(named.getKey(), named.getValue(), tar);
            } catch (NoSuchFileException e) {
                // A step has deleted it since it was listed.
            }
        }
        rest.accept(gzip);
        gzip.finish();
        into.flush();
    }

    /** Opens the file before it writes anything, so a file that is replaced or deleted meanwhile does no harm. */
    private static void add(String name, Path path, TarArchiveOutputStream tar) throws IOException {
        boolean link = Files.isSymbolicLink(path);
        TarArchiveEntry entry =
                link ? new TarArchiveEntry(name, TarConstants.LF_SYMLINK) : new TarArchiveEntry(path, name);
        entry.setMode((Integer) Files.getAttribute(path, "unix:mode", LinkOption.NOFOLLOW_LINKS) & 07777);
        entry.setLinkName(link ? Files.readSymbolicLink(path).toString() : "");
        // Large exports are compared by modification time, so its full precision is kept.
        entry.setLastModifiedTime(Files.getLastModifiedTime(path, LinkOption.NOFOLLOW_LINKS));
        // GNU tar would warn about the creation time of each file.
        entry.setCreationTime(null);
        if (entry.isFile() && !link) {
            try (FileChannel content = FileChannel.open(path)) {
                entry.setSize(content.size());
                tar.putArchiveEntry(entry);
                IOUtils.copyLarge(Channels.newInputStream(content), tar, 0, entry.getSize());
            }
        } else {
            tar.putArchiveEntry(entry);
        }
        tar.closeArchiveEntry();
    }

    /**
     * Unpacks SCMT's own files into a new, private folder, and checks the rest. An IOException means that the archive is
     * incomplete or damaged, or that the disk is full.
     */
    static Rest unpack(Path file, Path folder) throws IOException {
        try (BoundedInputStream bytes =
                        BoundedInputStream.builder().setInputStream(open(file)).get();
                TarArchiveInputStream tar = new TarArchiveInputStream(bytes, UTF_8.name())) {
            int count = 0;
            Map<Path, Integer> modes = new HashMap<>();
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                if (bytes.getCount() + entry.getRealSize() > MAX_BYTES || ++count > MAX_FILES) {
                    throw new IOException("its settings and tables have more than 8 GiB or 500,000 files");
                }
                Path path = place(entry, tar, folder);
                if (!entry.isSymbolicLink()) {
                    modes.put(path, entry.getMode() & 07777);
                }
                if (entry.getName().equals(Tree.LIST)) {
                    break;
                }
            }
            bytes.skipNBytes(Math.floorMod(-bytes.getCount(), RECORD));
            // The checksum comes last. The modes wait for it, since a damaged one may keep a folder from being deleted.
            Rest rest = new Rest(file, bytes.getCount(), bytes.transferTo(OutputStream.nullOutputStream()));
            for (Map.Entry<Path, Integer> mode : modes.entrySet()) {
                Files.setAttribute(mode.getKey(), "unix:mode", mode.getValue());
            }
            return rest;
        }
    }

    private static InputStream open(Path file) throws IOException {
        return new GZIPInputStream(new BufferedInputStream(Files.newInputStream(file)), BUFFER);
    }

    private static Path place(TarArchiveEntry entry, InputStream content, Path folder) throws IOException {
        Path path = entry.resolveIn(folder);
        for (Path above = path.getParent(); above != null && above.startsWith(folder); above = above.getParent()) {
            if (Files.isSymbolicLink(above)) {
                throw new IOException(entry.getName() + " is under a symbolic link");
            }
        }
        Files.createDirectories(requireNonNull(path.getParent()));
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(path, Path.of(entry.getLinkName()));
            return path;
        }
        if (entry.isDirectory()) {
            Files.createDirectory(path);
        } else {
            Files.copy(content, path);
        }
        Files.setLastModifiedTime(path, entry.getLastModifiedTime());
        return path;
    }
}
