package org.scmt.daemon.remote.shell;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;

/** Packs folders as tar.gz, whose checksum the host verifies. Archives are cached, as most go to every node. */
final class Archives {
    private static final int MAX_KEPT_BYTES = 512 * 1024;
    private static final int MAX_KEPT = 16;

    /** An LRU cache, keyed by digest. */
    private static final Map<String, byte[]> KEPT = new LinkedHashMap<>(MAX_KEPT, 1, true);

    private Archives() {}

    /** Closes the stream. */
    static void write(Folder folder, OutputStream out) throws IOException {
        if (folder.files().values().stream().mapToLong(FolderFile::size).sum() > MAX_KEPT_BYTES) {
            folder.writeTar(new GZIPOutputStream(out));
        } else {
            out.write(packed(folder));
            out.close();
        }
    }

    private static synchronized byte[] packed(Folder folder) throws IOException {
        byte[] archive = KEPT.get(folder.digest());
        if (archive == null) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            folder.writeTar(new GZIPOutputStream(bytes));
            archive = bytes.toByteArray();
            if (KEPT.size() == MAX_KEPT) {
                KEPT.remove(KEPT.keySet().iterator().next());
            }
            KEPT.put(folder.digest(), archive);
        }
        return archive;
    }
}
