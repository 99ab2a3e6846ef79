package org.scmt.daemon.base.folders;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.scmt.daemon.base.common.Digest;

/** A file as it was when scanned. */
public sealed interface FolderFile {
    int mode();

    long size();

    String digest();

    /** A file in memory. Each byte is held as one char, so that regular expressions can search it. */
    record Small(int mode, String bytes, String digest) implements FolderFile {
        public Small(int mode, String bytes) {
            this(mode, bytes, Digest.of(List.of(bytes)));
        }

        @Override
        public long size() {
            return bytes.length();
        }
    }

    /** A file that is read only when it is sent. Its digest comes from its size and modification time. */
    record Large(int mode, Path source, long size, String digest) implements FolderFile {}

    default InputStream open() throws IOException {
        return this instanceof Small small
                ? new ByteArrayInputStream(small.bytes().getBytes(ISO_8859_1))
                : Files.newInputStream(((Large) this).source());
    }
}
