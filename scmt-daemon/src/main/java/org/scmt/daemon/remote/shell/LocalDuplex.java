package org.scmt.daemon.remote.shell;

import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.sshd.common.util.io.IoUtils;
import org.scmt.api.base.Piece;
import org.scmt.daemon.base.common.Timers;

/** A program on the master. */
public final class LocalDuplex implements Duplex {
    private static final ThreadFactory READERS = Timers.threads("local");
    private static final int PIECE_BYTES = 32 * 1024;

    private final Process process;
    private final OutputBuffer outputBuffer = new OutputBuffer();
    private final Semaphore room = new Semaphore(4);
    private final AtomicInteger openStreams = new AtomicInteger(2);
    private volatile boolean closed;

    private LocalDuplex(Process process) {
        this.process = process;
    }

    public static Starter starter() {
        return (command, limit) -> {
            LocalDuplex duplex = new LocalDuplex(new ProcessBuilder(command).start());
            READERS.newThread(() -> duplex.pump(duplex.process.getInputStream(), false))
                    .start();
            READERS.newThread(() -> duplex.pump(duplex.process.getErrorStream(), true))
                    .start();
            return duplex;
        };
    }

    private void pump(InputStream stream, boolean stderr) {
        byte[] buffer = new byte[PIECE_BYTES];
        try (stream) {
            for (int count = stream.read(buffer); count >= 0 && !closed; count = stream.read(buffer)) {
                room.acquireUninterruptibly();
                outputBuffer.add(new Piece(stderr, Arrays.copyOf(buffer, count)));
            }
        } catch (IOException e) {
            // The daemon closed the stream, which counts as a normal end.
        }
        if (openStreams.decrementAndGet() == 0) {
            outputBuffer.end();
        }
    }

    @Override
    public void write(byte[] bytes, int length) throws IOException {
        process.getOutputStream().write(bytes, 0, length);
        process.getOutputStream().flush();
    }

    @Override
    public void endInput() {
        IoUtils.closeQuietly(process.getOutputStream());
    }

    @Override
    public Optional<Piece> read(Duration waitLimit) throws IOException {
        Optional<Piece> piece = outputBuffer.take(waitLimit);
        piece.ifPresent(taken -> room.release());
        return piece;
    }

    @Override
    public void whenOutput(Runnable listener) {
        outputBuffer.whenAdded(listener);
    }

    @Override
    public boolean isOpen() {
        return !closed && process.isAlive();
    }

    @Override
    public void close() {
        closed = true;
        room.release(2);
        // Process.destroy would block on a write that the program does not read.
        process.toHandle().destroy();
        READERS.newThread(this::endInput).start();
    }
}
