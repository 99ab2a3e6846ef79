package org.scmt.daemon.remote.shell;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.scmt.api.base.Piece;

/** A real shell whose requests are edited, so that one node of a test can misbehave. It counts the data both ways. */
public record EditedShell(Duplex shell, UnaryOperator<String> edit, AtomicLong fed, AtomicLong heard)
        implements Duplex {
    public static Duplex.Starter starter(UnaryOperator<String> edit, AtomicLong fed, AtomicLong heard) {
        return (command, limit) -> new EditedShell(LocalDuplex.starter().start(command, limit), edit, fed, heard);
    }

    @Override
    public void write(byte[] bytes, int length) throws IOException {
        fed.addAndGet(length);
        shell.write(bytes, length);
    }

    @Override
    public void write(String text) throws IOException {
        shell.write(edit.apply(text));
    }

    @Override
    public void endInput() {
        shell.endInput();
    }

    @Override
    public Optional<Piece> read(Duration limit) throws IOException {
        Optional<Piece> piece = shell.read(limit);
        piece.ifPresent(read -> heard.addAndGet(read.bytes().length));
        return piece;
    }

    @Override
    public void whenOutput(Runnable listener) {
        shell.whenOutput(listener);
    }

    @Override
    public boolean isOpen() {
        return shell.isOpen();
    }

    @Override
    public void close() {
        shell.close();
    }
}
