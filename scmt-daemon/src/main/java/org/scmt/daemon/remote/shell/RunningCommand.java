package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.ShellWords;
import org.scmt.daemon.base.common.Deadline;

/** One request to bootstrap/commands.sh. One thread reads its output, and another may write its input. */
public final class RunningCommand implements AutoCloseable {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final Pattern STARTED = Pattern.compile("started ([1-9][0-9]{0,9} [0-9]{1,10})\n");
    private static final int MAX_GREETING = 16 * 1024;
    private static final Duration STOP_LIMIT = Duration.ofSeconds(3);

    private final CommandShells shells;
    private final Duplex shell;
    private final EndMarkerScanner out;
    private final EndMarkerScanner err;
    private final AtomicReference<Feeding> feeding = new AtomicReference<>(Feeding.UNDECIDED);
    private String greeting = "";
    private @Nullable String pid;

    /** The first fields of the request. */
    record Mode(List<String> fields) {
        static final Mode FED = new Mode(List.of("fed"));
        static final Mode UNFED = new Mode(List.of("unfed"));

        static Mode filteredBy(List<String> filter) {
            return new Mode(List.of("filtered", "exec " + ShellWords.quote(filter)));
        }
    }

    private enum Feeding {
        UNDECIDED,
        SOME,
        NONE
    }

    RunningCommand(CommandShells shells, Duplex shell, String account, List<String> words, Mode mode)
            throws IOException {
        // Only the root shell sees the marker, so no command can fake its own end.
        String mark = Long.toHexString(RANDOM.nextLong()) + Long.toHexString(RANDOM.nextLong());
        this.shells = shells;
        this.shell = shell;
        this.out = new EndMarkerScanner(mark);
        this.err = new EndMarkerScanner(mark);
        feeding.set(mode.equals(Mode.FED) ? Feeding.UNDECIDED : Feeding.NONE);
        List<String> fields = Stream.of(mode.fields(), List.of(mark, account), words)
                .flatMap(List::stream)
                .toList();
        shell.write(fields.size() + "\0" + String.join("\0", fields) + "\0");
    }

    public void feed(byte[] bytes, int length) throws IOException {
        if (feeding.compareAndSet(Feeding.UNDECIDED, Feeding.SOME)) {
            shell.write("input\n");
        }
        if (feeding.get() == Feeding.SOME) {
            shell.write(bytes, length);
        }
    }

    public void tellFilter(String line) throws IOException {
        shell.write(line + "\n");
    }

    /** As {@link Duplex#whenOutput}. Only for a command that is fed, whose shell is never used again. */
    public void whenOutput(Runnable listener) {
        shell.whenOutput(listener);
    }

    public synchronized void endInput() throws IOException {
        if (feeding.compareAndSet(Feeding.UNDECIDED, Feeding.NONE)) {
            shell.write("none\n");
        } else if (feeding.get() == Feeding.SOME) {
            shell.endInput();
        }
    }

    /** The next output, if any comes in that time. Ask for the exit status after each call. */
    public Optional<Duplex.Piece> read(Duration waitLimit) throws IOException {
        Duplex.Piece piece = shell.read(waitLimit).orElse(null);
        if (piece == null) {
            return Optional.empty();
        }
        byte[] bytes = piece.stderr() ? err.strip(piece.bytes()) : out.strip(afterGreeting(piece.bytes()));
        return bytes.length == 0 ? Optional.empty() : Optional.of(new Duplex.Piece(piece.stderr(), bytes));
    }

    /** A login script may print something first. */
    private byte[] afterGreeting(byte[] bytes) throws IOException {
        if (pid != null) {
            return bytes;
        }
        greeting += new String(bytes, ISO_8859_1);
        Matcher started = STARTED.matcher(greeting);
        if (started.find()) {
            pid = started.group(1);
            return greeting.substring(started.end()).getBytes(ISO_8859_1);
        }
        if (greeting.length() > MAX_GREETING) {
            throw new IOException("its answer is not valid");
        }
        return new byte[0];
    }

    public OptionalInt exit() {
        return err.exit().isPresent() ? out.exit() : OptionalInt.empty();
    }

    /** Kills the command's processes, if it is still running. */
    @Override
    public void close() {
        try {
            if (exit().isEmpty()) {
                stop();
            } else if (feeding.get() != Feeding.SOME) {
                endInput();
            }
        } catch (IOException e) {
            // The host is unreachable, so nothing more can be done there.
            shell.close();
        }
        shells.giveBack(shell, exit().isPresent() && feeding.get() == Feeding.NONE);
    }

    private void stop() throws IOException {
        Deadline deadline = Deadline.after(STOP_LIMIT);
        while (pid == null && !deadline.hasPassed()) {
            read(deadline.remaining());
        }
        if (pid != null) {
            shells.stop(pid, STOP_LIMIT);
        }
    }
}
