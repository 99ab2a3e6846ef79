package org.scmt.daemon.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.sshd.client.channel.ChannelExec;
import org.apache.sshd.client.session.ClientSession;
import org.apache.sshd.common.SshConstants;
import org.apache.sshd.common.channel.RemoteWindow;
import org.apache.sshd.common.session.ConnectionService;
import org.apache.sshd.common.util.buffer.Buffer;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.common.util.io.IoUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Piece;
import org.scmt.api.base.ShellWords;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.OutputBuffer;

/**
 * A channel that never blocks MINA's threads, and buffers at most one SSH window each way. So a slow reader or a hung
 * node uses no extra memory, and delays nothing else.
 */
final class SshDuplex implements Duplex {
    private static final int PACKET_BYTES = 32 * 1024;
    private static final int FRAMING_BYTES = 256;
    /** Closing the channel ends the wait. */
    private static final Duration FOR_EVER = Duration.ofDays(3650);

    private final OutputBuffer outputBuffer = new OutputBuffer();
    private final Exec channel;
    private final Runnable whenHeard;
    private @Nullable Buffer bulkPacket;

    private final class Exec extends ChannelExec {
        Exec(String command) {
            super(command, UTF_8, null, Map.of());
        }

        @Override
        protected void doWriteData(byte[] data, int offset, long length) {
            whenHeard.run();
            outputBuffer.add(new Piece(false, Arrays.copyOfRange(data, offset, offset + (int) length)));
        }

        @Override
        protected void doWriteExtendedData(byte[] data, int offset, long length) {
            outputBuffer.add(new Piece(true, Arrays.copyOfRange(data, offset, offset + (int) length)));
        }
    }

    SshDuplex(ClientSession session, List<String> command, Duration limit, Runnable whenHeard, Runnable whenClosed)
            throws IOException {
        this.whenHeard = whenHeard;
        channel = new Exec(ShellWords.quote(command));

        channel.addCloseFutureListener(closed -> {
            outputBuffer.end();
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
    public void write(byte[] bytes, int length) throws IOException {
        // One packet buffer is reused. MINA's streams allocate one for each write, and in a copy to many nodes the
        // garbage collection took longer than the sending.
        RemoteWindow window = channel.getRemoteWindow();
        Buffer packet = length < PACKET_BYTES ? new ByteArrayBuffer(length + FRAMING_BYTES) : bulkPacket();
        for (int sent = 0; sent < length; ) {
            int count = (int) Math.min(
                    Math.min(length - sent, PACKET_BYTES), Math.min(window.getPacketSize(), awaitRoom(window)));
            window.consume(count);
            packet.clear(false);
            channel.getSession().prepareBuffer(SshConstants.SSH_MSG_CHANNEL_DATA, packet);
            packet.putUInt(channel.getRecipient());
            packet.putBytes(bytes, sent, count);
            channel.writePacket(packet).verify();
            sent += count;
        }
    }

    private Buffer bulkPacket() {
        if (bulkPacket == null) {
            bulkPacket = new ByteArrayBuffer(PACKET_BYTES + FRAMING_BYTES);
        }
        return bulkPacket;
    }

    private static long awaitRoom(RemoteWindow window) throws IOException {
        try {
            return window.waitForSpace(FOR_EVER);
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    @Override
    public void endInput() {
        IoUtils.closeQuietly(channel.getInvertedIn());
    }

    @Override
    public Optional<Piece> read(Duration waitLimit) throws IOException {
        Optional<Piece> piece = outputBuffer.take(waitLimit).map(outputBuffer::withFollowing);
        if (piece.isPresent() && isOpen()) {
            channel.getLocalWindow().release(piece.get().bytes().length);
        }
        return piece;
    }

    @Override
    public void whenOutput(Runnable listener) {
        outputBuffer.whenAdded(listener);
    }

    @Override
    public boolean isOpen() {
        return channel.isOpen();
    }

    /** A graceful close tells sshd, which allows only ten channels.  */
    @Override
    public void close() {

        channel.close(false);
    }
}
