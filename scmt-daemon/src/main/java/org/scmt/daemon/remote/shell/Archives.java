package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.apache.commons.io.output.ProxyOutputStream;
import org.scmt.daemon.base.folders.Folder;

/** Packs folders as tar.gz, whose checksum the host verifies. Archives are cached, as most go to every node. */
final class Archives {
    private static final int MAX_KEPT_BYTES = 512 * 1024;
    private static final int MAX_KEPT = 16;

    /** An LRU cache, keyed by digest. */
    private static final Map<String, byte[]> KEPT = new LinkedHashMap<>(MAX_KEPT, 1, true);

    private Archives() {}

    /** Sends the archive as chunks, each after a line with its size, and then the size 0. The stream stays open. */
    static void write(Folder folder, OutputStream host) throws IOException {
        OutputStream chunks = new ProxyOutputStream(CloseShieldOutputStream.wrap(host)) {
            @Override
            protected void beforeWrite(int count) throws IOException {
                host.write((count + "\n").getBytes(UTF_8));
            }
        };
        // Each chunk costs the host a process, so they are made large.
        OutputStream out = new BufferedOutputStream(chunks, 128 * 1024);
        if (folder.bytes() > MAX_KEPT_BYTES) {
            folder.writeTar(new GZIPOutputStream(out));
        } else {
            out.write(packed(folder));
            out.close();
        }
        host.write("0\n".getBytes(UTF_8));
        host.flush();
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
