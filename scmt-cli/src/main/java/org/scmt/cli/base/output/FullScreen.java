package org.scmt.cli.base.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A full-screen display. It restores the terminal however the program ends. */
public final class FullScreen implements AutoCloseable {
    private final AtomicBoolean taken = new AtomicBoolean(true);
    private final String settings;
    private final Screen screen;
    private final BlockingQueue<Character> keys = new LinkedBlockingQueue<>();

    public FullScreen(Screen screen) throws IOException {
        this.screen = screen;
        settings = stty("-g");
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        stty("-icanon", "-echo");
        screen.out().print("\033[?1049h\033[?25l\033[?7l");
        new Thread(this::readKeys).start();
    }

    public int rows() throws IOException {
        Matcher size = Pattern.compile("([1-9][0-9]*) [0-9]+").matcher(stty("size"));
        return size.matches() ? Integer.parseInt(size.group(1)) : 24;
    }

    public void draw(List<String> lines) {
        screen.out().print("\033[H" + String.join("\033[K\n", lines) + "\033[J");
        screen.flush();
    }

    /** Returns a space if no key is pressed in that time. */
    public char awaitKey(Duration waitLimit) throws InterruptedIOException {
        try {
            return Objects.requireNonNullElse(keys.poll(waitLimit.toMillis(), TimeUnit.MILLISECONDS), ' ');
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        }
    }

    private void readKeys() {
        try {
            for (int key = screen.in().read(); key >= 0; key = screen.in().read()) {
                keys.add((char) key);
            }
        } catch (IOException e) {
            keys.add('q');
        }
    }

    @Override
    public void close() {
        if (!taken.getAndSet(false)) {
            return;
        }
        screen.out().print("\033[?7h\033[?25h\033[?1049l");
        screen.flush();
        try {
            stty(settings);
        } catch (IOException e) {
            // The terminal has gone.
        }
    }

    private static String stty(String... arguments) throws IOException {
        List<String> command = Stream.concat(Stream.of("stty", "--file=/dev/tty"), Arrays.stream(arguments))
                .toList();
        return new String(new ProcessBuilder(command).start().getInputStream().readAllBytes(), UTF_8).strip();
    }
}
