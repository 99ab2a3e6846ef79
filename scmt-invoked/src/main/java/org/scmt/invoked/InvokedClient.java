package org.scmt.invoked;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A connection to the server, on a plain socket because Netty takes most of a second to start. */
public final class InvokedClient implements Closeable {
    private static final Duration TIMEOUT = Duration.ofSeconds(12 * Protocol.PULSE_SECONDS);

    private final Socket socket;
    private final ReplyReader replies;

    private interface ItemReader<I> {
        void accept(I item, int attachedBytes) throws IOException;
    }

    /** With a pin, the connection is TLS. Without one, the server is on this machine. */
    public InvokedClient(InetSocketAddress server, @Nullable CertificatePin pin) throws IOException {
        this(server, pin, TIMEOUT, Integer.MAX_VALUE);
    }

    /** For a less trusted server: sets a read timeout and a maximum line length. */
    public InvokedClient(InetSocketAddress server, @Nullable CertificatePin pin, Duration waitLimit, int longestLine)
            throws IOException {
        Socket plain = new Socket(Proxy.NO_PROXY);
        try {
            plain.connect(server, (int) waitLimit.toMillis());
            plain.setSoTimeout((int) waitLimit.toMillis());
            plain.setTcpNoDelay(true);
            if (pin == null) {
                PortOwner.HERE.requireTrusted(server);
            }
            socket = pin == null ? plain : pin.secure(plain);
        } catch (IOException e) {
            plain.close();
            throw e;
        }
        replies = new ReplyReader(socket.getInputStream(), longestLine);
    }

    /** Loads what a call needs. Another core can do that while the caller reads its arguments. */
    public static void warmUp() {
        try {

            read(Json.write(Reply.item(new Reply.Reason("", ""))), Reply.Reason.class, (item, bytes) -> {});
            new Socket(Proxy.NO_PROXY).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Sends one request, and passes on each item as it arrives.
     *
     * @throws Refusal if the server refuses it
     */
    public <A extends Record, I extends Record> void call(
            String token, Action<A, I> action, A arguments, Consumer<I> items) throws IOException {
        callWithBytes(token, action, arguments, new byte[0], (item, bytes) -> items.accept(item));
    }

    /** As {@link #call}, with bytes attached to the request and to each item. */
    public <A extends Record, I extends Record> void callWithBytes(
            String token, Action<A, I> action, A arguments, byte[] attachment, BiConsumer<I, byte[]> items)
            throws IOException {
        Map<String, Object> request =
                new LinkedHashMap<>(attachment.length == 0 ? Map.of() : Map.of("bytes", attachment.length));
        request.put("version", Protocol.VERSION);
        request.put("token", token);
        request.put("action", action.name());
        request.put("arguments", arguments);
        socket.getOutputStream().write((Json.write(request) + "\n").getBytes(UTF_8));
        socket.getOutputStream().write(attachment);
        ItemReader<I> withBytes = (item, count) -> items.accept(item, replies.bytes(count));
        for (boolean done = false; !done; ) {
            String line = replies.line();
            done = !line.isEmpty() && read(line, action.item(), withBytes);
        }
    }

    public long bytesReceived() {
        return replies.total();
    }

    /** Returns whether this was the last packet of the answer. */
    private static <I> boolean read(String line, Class<I> type, ItemReader<I> items) throws IOException {
        int bytes = 0;
        try (JsonParser packet = Json.CODEC.createParser(line)) {
            packet.nextToken();
            for (String field = packet.nextFieldName(); field != null; field = packet.nextFieldName()) {
                packet.nextToken();
                switch (field) {
                    case "bytes" -> bytes = packet.getIntValue();
                    case "item" -> {
                        items.accept(Json.CODEC.beanFrom(type, packet), bytes);
                        return false;
                    }
                    case "done" -> {
                        return true;
                    }
                    case "error" -> {
                        Reply.Reason reason = Json.CODEC.beanFrom(Reply.Reason.class, packet);
                        throw new Refusal(Refusal.Code.parse(reason.code()), reason.message());
                    }
                    default -> packet.skipChildren();
                }
            }
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
