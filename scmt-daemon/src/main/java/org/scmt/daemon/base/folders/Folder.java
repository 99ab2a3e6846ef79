package org.scmt.daemon.base.folders;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.scmt.daemon.base.common.Digest;

/** A snapshot of a folder: its files, by relative path. */
public record Folder(SortedMap<String, FolderFile> files, String digest) {
    public static final Folder EMPTY = of(Map.of());

    public static Folder of(Map<String, ? extends FolderFile> files) {
        SortedMap<String, FolderFile> sorted = Collections.unmodifiableSortedMap(new TreeMap<>(files));
        List<String> parts = new ArrayList<>();
        sorted.forEach((path, file) -> parts.addAll(List.of(path, Integer.toString(file.mode()), file.digest())));
        return new Folder(sorted, Digest.of(parts));
    }

    /** Returns the files whose paths start with the prefix. */
    public SortedMap<String, FolderFile> startingWith(String prefix) {
        return files.subMap(prefix, prefix + Character.MAX_VALUE);
    }

    public Folder subfolder(String name) {
        Map<String, FolderFile> inside = new HashMap<>();
        startingWith(name + "/").forEach((path, file) -> inside.put(path.substring(name.length() + 1), file));
        return of(inside);
    }

    /** Closes the stream. */
    public void writeTar(OutputStream out) throws IOException {
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out, UTF_8.name())) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
            for (Map.Entry<String, FolderFile> file : files.entrySet()) {
                TarArchiveEntry entry = new TarArchiveEntry(file.getKey());
                entry.setMode(file.getValue().mode());
                entry.setSize(file.getValue().size());
                entry.setModTime(0);
                tar.putArchiveEntry(entry);
                try (InputStream in = file.getValue().open()) {
                    in.transferTo(tar);
                }
                tar.closeArchiveEntry();
            }
        }
    }

    public long bytes() {
        return files.values().stream().mapToLong(FolderFile::size).sum();
    }
}
