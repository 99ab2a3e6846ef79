package org.scmt.daemon.remote.shell;

import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** Buffers output between the threads that receive it and the one thread that reads it. */
public final class OutputBuffer {
    private final BlockingQueue<Optional<Duplex.Piece>> queue = new LinkedBlockingQueue<>();

    private volatile Runnable listener = () -> {};

    public void add(Duplex.Piece piece) {
        queue.add(Optional.of(piece));
        listener.run();
    }

    /** As {@link Duplex#whenOutput}. */
    public void whenAdded(Runnable listener) {
        this.listener = listener;
        queue.forEach(waiting -> listener.run());
    }

    public void end() {
        queue.add(Optional.empty());
        listener.run();
    }

    /** As {@link Duplex#read}. */
    public Optional<Duplex.Piece> take(Duration waitLimit) throws IOException {
        try {
            Optional<Duplex.Piece> next = queue.poll(waitLimit.toNanos(), TimeUnit.NANOSECONDS);
            if (next != null && next.isEmpty()) {
                queue.add(next);
                throw new EOFException("the connection was lost");
            }
            return next == null ? Optional.empty() : next;
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    /** Joins the waiting pieces of the same stream to one that was just taken. Few large pieces cost less to pass on. */
    public Duplex.Piece withFollowing(Duplex.Piece first) {
        List<byte[]> parts = new ArrayList<>(List.of(first.bytes()));
        int length = first.bytes().length;
        for (Optional<Duplex.Piece> next = queue.peek();
                next != null && next.isPresent() && next.get().stderr() == first.stderr();
                next = queue.peek()) {
            parts.add(queue.remove().orElseThrow().bytes());
            length += next.get().bytes().length;
        }
        if (parts.size() == 1) {
            return first;
        }
        ByteBuffer joined = ByteBuffer.allocate(length);
        parts.forEach(joined::put);
        return new Duplex.Piece(first.stderr(), joined.array());
    }
}
