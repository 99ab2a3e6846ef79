package org.scmt.daemon.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.channel.StreamingChannel;
import org.apache.sshd.common.io.IoWriteFuture;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.scmt.api.ShellWords;
import org.scmt.daemon.shell.Duplex;
import org.scmt.daemon.shell.Pieces;

/**
 * A channel that never blocks MINA's threads, and never holds more than one window each way. So a
 * slow reader or a hung node costs neither memory nor anybody else's time.
 */
final class SshDuplex implements Duplex {
    private final Pieces pieces = new Pieces();
    private final Exec channel;

    private final class Exec extends ChannelExec {
        Exec(String command) {
            super(command, UTF_8, null, Map.of());
        }

        @Override
        protected void doWriteData(byte[] data, int offset, long length) {
            pieces.add(new Piece(false, Arrays.copyOfRange(data, offset, offset + (int) length)));
        }

        @Override
        protected void doWriteExtendedData(byte[] data, int offset, long length) {
            pieces.add(new Piece(true, Arrays.copyOfRange(data, offset, offset + (int) length)));
        }
    }

    SshDuplex(ClientSession session, List<String> command, Duration limit, Runnable whenClosed) throws IOException {
        channel = new Exec(ShellWords.quote(command));
        channel.setStreaming(StreamingChannel.Streaming.Async);
        channel.addCloseFutureListener(closed -> {
            pieces.end();
            whenClosed.run();
        });
        try {
            session.getService(ConnectionService.class).registerChannel(channel);
            channel.open().verify(limit);
        } catch (IOException | IllegalStateException e) {
            close();
            throw new IOException("it does not answer", e);
        }
    }

    @Override
    public void write(byte[] bytes) throws IOException {
        IoWriteFuture written = channel.getAsyncIn().writeBuffer(new ByteArrayBuffer(bytes));
        while (!written.await(Duration.ofSeconds(1))) {
            if (!isOpen()) {
                throw new EOFException("the connection was lost");
            }
        }
        written.verify();
    }

    @Override
    public void endInput() {
        channel.getAsyncIn().close(false);
    }

    @Override
    public Optional<Piece> read(Duration patience) throws IOException {
        Optional<Piece> piece = pieces.take(patience);
        if (piece.isPresent() && isOpen()) {
            channel.getLocalWindow().release(piece.get().bytes().length);
        }
        return piece;
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    /** A graceful close tells sshd, which allows only ten channels. It would first wait for input that is stuck. */
    @Override
    public void close() {
        if (channel.getAsyncIn() != null) {
            channel.getAsyncIn().close(true);
        }
        channel.close(false);
    }
}
