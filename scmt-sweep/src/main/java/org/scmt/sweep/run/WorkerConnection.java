package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.util.List;
import jdk.net.ExtendedSocketOptions;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.scmt.api.base.Text;

/** The framing of a worker's connection, as bootstrap/sweep-worker.sh describes it. Any fault is a WorkerLost. */
final class WorkerConnection {
    private static final int MAX_FIELD = 64 << 10;
    private static final int BUFFER = 32 << 10;

    private final Socket socket;
    private final InputStream in;
    private final OutputStream out;

    WorkerConnection(Socket socket) throws IOException {
        this.socket = socket;
        this.in = new BufferedInputStream(new Incoming(socket.getInputStream()), BUFFER);
        this.out = new BufferedOutputStream(socket.getOutputStream(), BUFFER);
    }

    /** Buffers the request. It is sent with the next request that waits for an answer. */
    void tell(List<String> request) {
        byte[] bytes = (request.size() + "\0" + String.join("\0", request) + "\0").getBytes(UTF_8);
        write(bytes, bytes.length);
    }

    void write(byte[] bytes, int length) {
        try {
            out.write(bytes, 0, length);
        } catch (IOException e) {
            throw new WorkerLost(e);
        }
    }

    String ask(List<String> request) throws StepFailed {
        tell(request);
        return answer();
    }

    String answer() throws StepFailed {
        String status;
        do {
            // The NULs that pad an archive read as empty fields.
            status = field();
        } while (status.isEmpty());
        String text = field();
        if (status.equals("0")) {
            return text;
        }
        if (!status.matches("[0-9]{1,3}")) {
            throw new WorkerLost(Text.line(text, 500));
        }
        throw new StepFailed(Integer.parseInt(status), Text.printable(text));
    }

    String field() {
        try {
            out.flush();
            ByteArrayOutputStream field = new ByteArrayOutputStream();
            for (int next = in.read(); next != 0; next = in.read()) {
                if (field.size() == MAX_FIELD) {
                    throw new WorkerLost("it sent an answer that is too long");
                }
                field.write(next);
            }
            return field.toString(UTF_8);
        } catch (IOException e) {
            throw new WorkerLost(e);
        }
    }

    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // The socket is not used again anyway.
        }
    }

    /** The archive that comes next. It is to be read to its end, and not closed. */
    TarArchiveInputStream archive() {
        return new TarArchiveInputStream(in, TarConstants.DEFAULT_RCDSIZE, ISO_8859_1.name());
    }

    private final class Incoming extends FilterInputStream {
        Incoming(InputStream raw) {
            super(raw);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            try {
                // Bash cannot switch Nagle's algorithm off, so its second write waits for our acknowledgement.
                socket.setOption(ExtendedSocketOptions.TCP_QUICKACK, true);
                int count = super.read(bytes, offset, length);
                if (count < 0) {
                    throw new WorkerLost("its connection closed");
                }
                return count;
            } catch (IOException e) {
                throw new WorkerLost(e);
            }
        }
    }
}
