package org.scmt.invoked.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.timeout.IdleStateEvent;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import org.scmt.invoked.Json;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.Reply;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection. Its requests are answered in turn, each on a worker thread. */
@SuppressWarnings("FutureReturnValueIgnored") // A failed write closes the channel, which is all there is to do.
final class ConnectionHandler extends SimpleChannelInboundHandler<ByteBuf> implements Replies<Record> {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionHandler.class);
    private static final int BYTES_OF_AN_ARRAY = 24;
    private static final int IDLE_PULSES = 12;
    private static final int SLOW_READER_SECONDS = 300;

    private final Channel channel;
    private final PacketDecoder packetDecoder;
    private final InputMemoryLimit inputMemoryLimit;
    private final Service service;
    private final Executor workers;

    // Used only on the event loop.
    private final Queue<byte[]> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private int servedBytes;
    private boolean serving;
    private boolean inputEnded;
    private int idlePulses;

    ConnectionHandler(
            Channel channel,
            PacketDecoder packetDecoder,
            InputMemoryLimit inputMemoryLimit,
            Service service,
            Executor workers) {
        this.packetDecoder = packetDecoder;
        this.inputMemoryLimit = inputMemoryLimit;
        this.channel = channel;
        this.service = service;
        this.workers = workers;
    }

    @Override
    public void channelActive(ChannelHandlerContext context) {
        noteLoad();
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        noteLoad();
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        inputMemoryLimit.forget(this);
    }

    private void noteLoad() {
        if (channel.isActive()) {
            inputMemoryLimit.note(this, serving ? servedBytes : 0, waitingBytes + packetDecoder.unfinishedBytes());
        }
    }

    void close() {
        waiting.clear();
        channel.close();
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf line) {
        if (line.isReadable()) {
            waitingBytes += line.readableBytes() + BYTES_OF_AN_ARRAY;
            waiting.add(ByteBufUtil.getBytes(line));
            serveNext();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
            serveNext();
            // Only a write shows whether the client has gone, or has only finished sending.
            for (int millis = 50; millis <= 800; millis *= 2) {
                channel.eventLoop().schedule(this::pulse, millis, TimeUnit.MILLISECONDS);
            }
        } else if (event instanceof IdleStateEvent && serving) {
            pulse();
        } else if (event instanceof IdleStateEvent && ++idlePulses >= IDLE_PULSES) {
            channel.close();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof TooLongFrameException) {
            // The decoder skips the rest of the line. Closing now could discard this answer unread.
            write(Reply.refused(new Refusal(Refusal.Code.BAD_PACKET, "A packet may be at most 1 MiB long.")));
        } else {
            channel.close();
        }
    }

    private void pulse() {
        if (serving) {
            write("");
        }
    }

    private void serveNext() {
        while (!serving && !waiting.isEmpty()) {
            byte[] line = waiting.remove();
            waitingBytes -= line.length + BYTES_OF_AN_ARRAY;
            servedBytes = line.length;
            idlePulses = 0;
            try {
                workers.execute(() -> serve(line));
                serving = true;
            } catch (RejectedExecutionException e) {
                write(Reply.refused(new Refusal(Refusal.Code.BUSY, "The daemon is busy. Try again in a moment.")));
            }
        }
        channel.config().setAutoRead(waiting.isEmpty());
        if (!serving && inputEnded) {
            channel.writeAndFlush(Unpooled.EMPTY_BUFFER).addListener(ChannelFutureListener.CLOSE);
        }
    }

    private void serve(byte[] line) {
        Reply last = Reply.end();
        try {
            service.serve(Packets.request(line), this);
        } catch (Refusal refusal) {
            last = Reply.refused(refusal);
        } catch (RuntimeException e) {
            LOG.error("A request failed", e);
            last = Reply.refused(Refusal.failed("The daemon hit an error. See: journalctl -u scmtd"));
        }
        // Serve the next request only after this answer is sent, so a client that never reads costs nothing.
        write(last).addListener(written -> {
            serving = false;
            serveNext();
            noteLoad();
        });
    }

    @Override
    public void send(Record item) {
        awaitRoom(write(Reply.item(item)));
    }

    @Override
    public void send(Record item, byte[] attachment) {
        String line = Json.write(new Reply.ItemWithBytes(Protocol.VERSION, attachment.length, item)) + "\n";
        awaitRoom(write(Unpooled.copiedBuffer(line.getBytes(UTF_8), attachment)));
    }

    private void awaitRoom(ChannelFuture written) {
        if (!channel.isWritable() && !written.awaitUninterruptibly(SLOW_READER_SECONDS, TimeUnit.SECONDS)) {
            channel.close();
        }
    }

    @Override
    public boolean isOpen() {
        return channel.isActive();
    }

    private ChannelFuture write(Reply reply) {
        return write(Json.write(reply));
    }

    private ChannelFuture write(String line) {
        return write(Unpooled.wrappedBuffer((line + "\n").getBytes(UTF_8)));
    }

    private ChannelFuture write(ByteBuf bytes) {
        return channel.writeAndFlush(bytes).addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }
}
