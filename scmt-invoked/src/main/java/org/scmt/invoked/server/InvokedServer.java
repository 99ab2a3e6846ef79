package org.scmt.invoked.server;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Protocol;

/** Listens for clients. The event loop only moves bytes; requests run on a bounded pool. */
public final class InvokedServer implements AutoCloseable {
    public static final int MAX_REQUESTS = 128;

    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    private final ExecutorService workers = new ThreadPoolExecutor(
            0, MAX_REQUESTS, 30, TimeUnit.SECONDS, new SynchronousQueue<>(), new DefaultThreadFactory("request", true));
    private final InputMemoryLimit inputMemoryLimit = new InputMemoryLimit();
    private final Service service;
    private final Channel listener;

    /** Listens in plain text, which is for loopback alone. */
    public InvokedServer(InetSocketAddress address, Service service) throws IOException {
        this(address, service, null);
    }

    public InvokedServer(InetSocketAddress address, Service service, @Nullable SSLContext tls) throws IOException {
        this.service = service;
        try {
            listener = listen(address, tls);
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    private Channel listen(InetSocketAddress address, @Nullable SSLContext tls) throws IOException {
        ChannelFuture bound = new ServerBootstrap()
                .group(loop)
                .channel(NioServerSocketChannel.class)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                // Memory outside the heap is scarce, and SSH needs it too.
                .childOption(ChannelOption.ALLOCATOR, new UnpooledByteBufAllocator(false))
                .childHandler(new ChannelInitializer<Channel>() {
                    @Override
                    protected void initChannel(Channel client) {
                        if (tls != null) {
                            SSLEngine engine = tls.createSSLEngine();
                            engine.setUseClientMode(false);
                            client.pipeline().addLast(new SslHandler(engine));
                        }
                        PacketDecoder packetDecoder = new PacketDecoder();
                        client.pipeline()
                                .addLast(new IdleStateHandler(0, Protocol.PULSE_SECONDS, 0))
                                .addLast(packetDecoder)
                                .addLast(new ConnectionHandler(
                                        client, packetDecoder, inputMemoryLimit, service, workers));
                    }
                })
                .bind(address)
                .awaitUninterruptibly();
        if (!bound.isSuccess()) {
            throw new IOException("Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": "
                    + bound.cause().getMessage() + ".");
        }
        return bound.channel();
    }

    public InetSocketAddress address() {
        return (InetSocketAddress) listener.localAddress();
    }

    @Override
    public void close() {
        workers.shutdown();
        // The quiet period lets the answers under way get out.
        loop.shutdownGracefully(100, 1000, TimeUnit.MILLISECONDS).awaitUninterruptibly();
    }
}
