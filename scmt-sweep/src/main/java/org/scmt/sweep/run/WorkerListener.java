package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.StandardProtocolFamily;
import java.nio.channels.ServerSocketChannel;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Deque;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** Accepts workers' connections. Anybody on the network can connect, so clients are limited until authenticated. */
final class WorkerListener implements Closeable {
    private static final int MAX_STRANGERS = 256;
    private static final int SECONDS_TO_SPEAK = 5;

    private final ServerSocket listener;
    private final String secret;
    private final Deque<Socket> strangers = new ConcurrentLinkedDeque<>();
    private final Set<Socket> connected = ConcurrentHashMap.newKeySet();

    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(Threads::background);

    WorkerListener(InetAddress address) throws IOException {
        listener = ServerSocketChannel.open(StandardProtocolFamily.INET).socket();
        listener.bind(new InetSocketAddress(address, 0), MAX_STRANGERS);
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        secret = HexFormat.of().formatHex(random);
    }

    int port() {
        return listener.getLocalPort();
    }

    String secret() {
        return secret;
    }

    /** Each worker gets a thread, and is dismissed when the handler returns. */
    void open(Consumer<Worker> handler) {
        Threads.background(() -> accept(handler)).start();
    }

    private void accept(Consumer<Worker> handler) {
        while (!listener.isClosed()) {
            try {
                Socket socket = listener.accept();
                connected.add(socket);
                strangers.add(socket);
                // Drop the oldest, so that many idle connections cannot keep a worker out.
                if (strangers.size() > MAX_STRANGERS) {
                    Optional.ofNullable(strangers.poll()).ifPresent(WorkerListener::drop);
                }
                var unused = timer.schedule(() -> dropIfStranger(socket), SECONDS_TO_SPEAK, TimeUnit.SECONDS);
                Threads.background(() -> serve(socket, handler)).start();
            } catch (IOException | RejectedExecutionException e) {
                // The socket is closed, or file descriptors have run out for the moment.
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(100));
            }
        }
    }

    private void serve(Socket socket, Consumer<Worker> handler) {
        byte[] expected = (secret + "\0").getBytes(UTF_8);
        try (socket) {
            if (MessageDigest.isEqual(expected, socket.getInputStream().readNBytes(expected.length))) {
                socket.setTcpNoDelay(true);

                Worker worker = Worker.logInAndLink(new WorkerConnection(socket));
                strangers.remove(socket);

                handler.accept(worker);
            }
        } catch (IOException | WorkerLost e) {
            // The worker held no job, or has returned it.
        } finally {
            strangers.remove(socket);
            connected.remove(socket);
        }
    }

    private void dropIfStranger(Socket socket) {
        if (strangers.remove(socket)) {
            drop(socket);
        }
    }

    private static void drop(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // The socket is not used again anyway.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        timer.shutdownNow();
        connected.forEach(WorkerListener::drop);
    }
}
