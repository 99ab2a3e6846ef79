package org.scmt.daemon.remote.relay;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.sshd.common.util.io.IoUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Refusal;

/**
 * The data for many nodes, such as a run's standard input. It goes through a file, so that each node reads at its own pace, and
 * one that starts late still gets all of it.
 */
public final class InputSpool implements Closeable {
    /** How far the sender may be ahead of the fastest node. */
    private static final long LEAD = 4 * 1024 * 1024;

    private static final long SPARE_DISK = 256L * 1024 * 1024;

    private final Path directory;
    private @Nullable FileChannel file;
    private long size;
    private long furthest;
    private boolean ended;
    private boolean closed;

    public InputSpool(Path directory) {
        this.directory = directory;
    }

    /** Blocks while the sender is too far ahead of all nodes. */
    public synchronized void append(byte[] bytes, boolean last) throws IOException {
        while (!closed && size - furthest > LEAD) {
            pause();
        }
        if (closed || ended) {
            throw Refusal.failed("That command takes no more input.");
        }
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            size += fileWithRoom().write(rest, size);
        }
        ended = last;
        notifyAll();
    }

    /** Closing the stream does not end the data. */
    OutputStream appender() {
        return new OutputStream() {
            @Override
            public void write(int one) throws IOException {
                append(new byte[] {(byte) one}, false);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                append(Arrays.copyOfRange(bytes, offset, offset + length), false);
            }
        };
    }

    private FileChannel fileWithRoom() throws IOException {
        if (directory.toFile().getUsableSpace() < SPARE_DISK) {
            throw new IOException("less than 256 MiB is free in " + directory);
        }
        if (file == null) {
            // On Linux the file is unlinked at once, so a crash does not leave it behind.
            file = FileChannel.open(
                    Files.createTempFile(directory, "input", null),
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        }
        return file;
    }

    synchronized long size() {
        return size;
    }

    /** Waits for data after that position, and returns the number of bytes read, or 0 at the end. */
    public synchronized int readAt(long position, byte[] into) throws IOException {
        while (!closed && !ended && position == size) {
            pause();
        }
        if (closed) {
            throw new EOFException();
        }
        int count = position == size ? 0 : requireNonNull(file).read(ByteBuffer.wrap(into), position);
        if (position + count > furthest) {
            furthest = position + count;
            notifyAll();
        }
        return count;
    }

    @SuppressWarnings("WaitNotInLoop") // The callers wait in a loop.
    private void pause() throws InterruptedIOException {
        try {
            wait();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        IoUtils.closeQuietly(file);
    }
}
