package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Sends a stream of unknown length as chunks, each after a line with its size. Closing sends size 0. */
final class ChunkedOutput extends OutputStream {
    private final OutputStream out;
    private boolean closed;

    private ChunkedOutput(OutputStream out) {
        this.out = out;
    }

    /** Each chunk costs the host a process, so they are made large. */
    static OutputStream to(OutputStream out) {
        return new BufferedOutputStream(new ChunkedOutput(out), 128 * 1024);
    }

    @Override
    public void write(int one) throws IOException {
        write(new byte[] {(byte) one}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (length > 0) {
            out.write((length + "\n").getBytes(UTF_8));
            out.write(bytes, offset, length);
        }
    }

    @Override
    public void close() throws IOException {
        if (!closed) {
            closed = true;
            out.write("0\n".getBytes(UTF_8));
            out.flush();
        }
    }
}
