package org.scmt.cli.base;

import static java.util.Objects.requireNonNull;

import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Piece;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.cli.base.connection.Connection;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Action;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * What a command works with: the screen, the files and the daemon.
 *
 * @param cluster the cluster that the daemon forwards the calls to
 */
public record Context(
        Screen screen,
        Layout layout,
        Connection connection,
        @Nullable String cluster) implements Closeable {
    public Context(Screen screen, Map<String, String> environment, InetSocketAddress daemon) {
        this(screen, Layout.of(environment), new Connection(environment, daemon), null);
    }

    public Context in(ClusterOption option) {
        return new Context(screen, layout, connection, option.name);
    }

    public <A extends Record, I extends Record> void call(Action<A, I> action, A arguments, Consumer<I> items) {
        if (cluster == null) {
            connection.call(action, arguments, items);
            return;
        }
        connection.call(
                ClusterCalls.RELAY,
                new ClusterCalls.Relay(cluster, action.name(), Json.write(arguments), null, false),
                relayed -> {
                    try {
                        items.accept(Json.CODEC.beanFrom(action.item(), relayed.item()));
                    } catch (IOException e) {
                        throw Refusal.failed("The answer of " + cluster + " is not valid.");
                    }
                });
    }

    public <A extends Record, I extends Record> List<I> list(Action<A, I> action, A arguments) {
        List<I> items = new ArrayList<>();
        call(action, arguments, items::add);
        return items;
    }

    public <A extends Record> void pour(Action<A, Piece> action, A arguments, OutputStream into) throws IOException {
        try {
            call(action, arguments, piece -> {
                try {
                    into.write(Base64.getDecoder().decode(piece.data()));
                    into.flush();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw requireNonNull(e.getCause());
        }
    }

    public boolean isRemote() {
        return connection.isRemote() || cluster != null;
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
