package org.scmt.daemon.remote.relay;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.lang3.StringUtils;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.remote.shell.RunningCommand;

/** The daemon's end of bootstrap/relay.sh. One thread uses it, and any may close it. */
final class RelayShell implements AutoCloseable {
    private static final int MAX_ANSWER = 4096;
    private static final Duration POLL_PAUSE = Duration.ofMillis(100);
    private static final Duration TIME_TO_CLEAN_UP = Duration.ofSeconds(3);

    private final RunningCommand command;
    private final Path folder;
    private final AtomicBoolean closed = new AtomicBoolean();
    private String unread = "";

    RelayShell(RunningCommand command, Path folder) {
        this.command = command;
        this.folder = folder;
    }

    /** Put before a program's words, these give it the checked data as its input. */
    List<String> reader() {
        return List.of("bash", folder.resolve("read").toString());
    }

    void order(Object... words) throws IOException {
        byte[] line = (StringUtils.join(words, ' ') + "\n").getBytes(UTF_8);
        send(line, line.length);
    }

    void send(byte[] bytes, int length) throws IOException {
        command.feed(bytes, length);
    }

    /** Waits for the next answer, and returns whether it is that word. */
    boolean answers(String word, Optional<Deadline> deadline) throws IOException {
        while (unread.indexOf('\n') < 0) {
            if (closed.get()
                    || unread.length() > MAX_ANSWER
                    || deadline.filter(Deadline::hasPassed).isPresent()
                    || !read()) {
                throw new IOException("its relay has ended");
            }
        }
        String[] parts = unread.split("\n", 2);
        unread = parts[1];
        return parts[0].equals(word);
    }

    private synchronized boolean read() throws IOException {
        if (command.exit().isPresent()) {
            return false;
        }
        command.read(POLL_PAUSE)
                .filter(piece -> !piece.stderr())
                .ifPresent(piece -> unread += new String(piece.bytes(), UTF_8));
        return true;
    }

    /** Lets the script remove its key and end by itself, which saves the shell that would kill it. */
    void finish() throws IOException {
        command.endInput();
        Deadline deadline = Deadline.after(TIME_TO_CLEAN_UP);
        while (!deadline.hasPassed() && !closed.get() && read()) {
            unread = "";
        }
    }

    boolean isOpen() {
        return !closed.get();
    }

    @Override
    public void close() {
        if (!closed.getAndSet(true)) {
            synchronized (this) {
                command.close();
            }
        }
    }
}
