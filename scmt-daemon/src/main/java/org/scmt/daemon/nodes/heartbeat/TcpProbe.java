package org.scmt.daemon.nodes.heartbeat;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import org.jspecify.annotations.Nullable;

/** A non-blocking TCP connection attempt. Even a refused connection shows that the board's kernel is running. */
record TcpProbe(@Nullable SocketChannel channel, boolean refusedAtOnce) {

    static TcpProbe on(InetSocketAddress address) {
        try {
            SocketChannel channel = SocketChannel.open();
            channel.configureBlocking(false);
            channel.connect(address);
            return new TcpProbe(channel, false);
        } catch (IOException e) {
            return new TcpProbe(null, e instanceof ConnectException);
        }
    }

    /** Ends the attempt. */
    boolean wasAnswered() {
        if (channel == null) {
            return refusedAtOnce;
        }
        try (channel) {
            return channel.finishConnect();
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }
}
