package org.scmt.cli.commands;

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
import org.scmt.api.Actions;
import org.scmt.api.Layout;
import org.scmt.cli.connection.Connection;
import org.scmt.cli.output.Screen;
import org.scmt.invoked.Action;

/** What a command works with: the screen, the files and the daemon. */
public record Context(Screen screen, Layout layout, Connection connection) implements Closeable {
    public Context(Screen screen, Map<String, String> environment, InetSocketAddress daemon) {
        this(screen, Layout.of(environment), new Connection(environment, daemon));
    }

    <A extends Record, I extends Record> void call(Action<A, I> action, A arguments, Consumer<I> items) {
        connection.call(action, arguments, items);
    }

    <A extends Record, I extends Record> List<I> list(Action<A, I> action, A arguments) {
        List<I> items = new ArrayList<>();
        call(action, arguments, items::add);
        return items;
    }

    <A extends Record> void pour(Action<A, Actions.Piece> action, A arguments, OutputStream into) throws IOException {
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

    boolean isRemote() {
        return connection.isRemote();
    }

    @Override
    public void close() throws IOException {
        connection.close();
    }
}
