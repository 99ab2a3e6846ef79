package org.scmt.invoked.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.LineBasedFrameDecoder;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Protocol;

/** Cuts a connection's input into packets. One that has bytes attached is its line, a line end and those bytes. */
final class PacketDecoder extends LineBasedFrameDecoder {
    private static final Pattern WITH_BYTES = Pattern.compile("\\{\"bytes\":([0-9]{1,6}),");

    private @Nullable ByteBuf line;
    private int attached;

    PacketDecoder() {
        super(Protocol.MAX_PACKET_BYTES, true, true);
    }

    @Override
    protected @Nullable Object decode(ChannelHandlerContext context, ByteBuf input) throws Exception {
        if (line == null) {
            if (!(super.decode(context, input) instanceof ByteBuf next)) {
                return null;
            }
            Matcher start = WITH_BYTES.matcher(next.toString(0, Math.min(16, next.readableBytes()), ISO_8859_1));
            if (!start.lookingAt()) {
                return next;
            }
            attached = Integer.parseInt(start.group(1));
            line = Unpooled.buffer().writeBytes(next).writeByte('\n');
            next.release();
        }
        if (input.readableBytes() < attached) {
            return null;
        }
        ByteBuf packet = line.writeBytes(input, attached);
        line = null;
        return packet;
    }

    int unfinishedBytes() {
        return actualReadableBytes() + (line == null ? 0 : line.readableBytes());
    }
}
