package org.scmt.invoked.server;

import io.netty.handler.codec.LineBasedFrameDecoder;
import org.scmt.invoked.Protocol;

/** Cuts a connection's input into packets. */
final class PacketDecoder extends LineBasedFrameDecoder {
    PacketDecoder() {
        super(Protocol.MAX_PACKET_BYTES, true, true);
    }

    int unfinishedBytes() {
        return actualReadableBytes();
    }
}
