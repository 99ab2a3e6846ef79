package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** A running program whose stdout and stderr are read by one thread. The program blocks while nobody reads. */
public interface Duplex extends Closeable {
    @SuppressWarnings("ArrayRecordComponent") // Passed on once, and never compared.
    record Piece(boolean stderr, byte[] bytes) {}

    /** Starts programs as root on one host. */
    interface Starter {
        Duplex start(List<String> command, Duration limit) throws IOException;
    }

    /** Blocks while the program does not read. The caller may reuse the array afterwards. */
    void write(byte[] bytes, int length) throws IOException;

    default void write(String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        write(bytes, bytes.length);
    }

    void endInput();

    /**
     * The next output, if any comes in that time.
     *
     * @throws EOFException once the program or the connection has ended
     */
    Optional<Piece> read(Duration waitLimit) throws IOException;

    /** Calls the listener at least once for each piece that can be read, and for the end. It must not block. */
    void whenOutput(Runnable listener);

    boolean isOpen();

    @Override
    void close();
}
