package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** A streamed HTTP response. Its start is buffered, so that an early failure can still set the status. */
final class StreamedResponse {
    private static final int HELD_BACK = 32 * 1024;

    private final Exchange exchange;
    private final int status;
    private final String type;
    private final ByteArrayOutputStream start = new ByteArrayOutputStream();
    private @Nullable OutputStream client;

    StreamedResponse(Exchange exchange, int status, String type) {
        this.exchange = exchange;
        this.status = status;
        this.type = type;
    }

    StreamedResponse add(String text) {
        return add(text.getBytes(UTF_8));
    }

    /** Blocks while the client is slow to read, and throws once it has disconnected. */
    StreamedResponse add(byte[] bytes) {
        try {
            if (client == null && start.size() + bytes.length > HELD_BACK) {
                client = exchange.begin(status, type);
                start.writeTo(client);
            }
            (client == null ? start : client).write(bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isEmpty() {
        return client == null && start.size() == 0;
    }

    void end() {
        try {
            if (client == null) {
                exchange.send(status, type, start.toByteArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
