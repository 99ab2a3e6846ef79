package org.scmt.daemon.remote.shell;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Buffers output between the threads that receive it and the one thread that reads it. */
public final class OutputBuffer {
    private final BlockingQueue<Optional<Duplex.Piece>> queue = new LinkedBlockingQueue<>();

    private volatile Runnable listener = () -> {};

public void add(Duplex.Piece piece) { queue.add(Optional.of(piece)); listener.run(); }

/** As {@link Duplex#whenOutput}. */
public void whenAdded(Runnable listener) { this.listener = listener; queue.forEach(waiting -> listener.run()); }

    public void end() {
        queue.add(Optional.empty()); listener.run();
    }

    /** As {@link Duplex#read}. */
    public Optional<Duplex.Piece> take(Duration waitLimit) throws IOException {
        try {
            Optional<Duplex.Piece> next = queue.poll(waitLimit.toNanos(), TimeUnit.NANOSECONDS);
            if (next != null && next.isEmpty()) {
                queue.add(next); throw new EOFException("the connection was lost");
            }
            return next == null ? Optional.empty() : next;
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }
}
