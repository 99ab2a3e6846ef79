package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs another program of this machine to its end. */
public final class Program {
    private static final int KILLED = 128 + 9;

    /** The output is that of both streams, without white space around it. */
    public record Outcome(int exit, String output) {
        public boolean wasKilled() {
            return exit == KILLED;
        }
    }

    private Program() {}

    public static Outcome run(String... command) throws IOException {
        return run(List.of(command), "", Duration.ofDays(1));
    }

    /** Throws with the program's output if it fails. */
    public static void runChecked(String... command) throws IOException {
        Outcome outcome = run(command);
        if (outcome.exit() != 0) {
            throw new IOException(Text.line(outcome.output(), 300));
        }
    }

    /** A timeout kills the program and its children. A detached process that holds its output is left running. */
    public static Outcome run(List<String> command, String input, Duration limit) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try {
            return CompletableFuture.supplyAsync(() -> talkTo(process, input), Program::inBackground)
                    .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        } catch (CompletionException e) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.toHandle().destroyForcibly();
            if (e.getCause() instanceof TimeoutException) {
                return new Outcome(KILLED, "");
            }
            throw new IOException(e.getCause());
        }
    }

    /** The program must read all its input before it prints much. */
    private static Outcome talkTo(Process process, String input) {
        try (OutputStream feed = process.getOutputStream()) {
            feed.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            // The program has ended early, and its output says why.
        }
        try {
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.waitFor(), output.strip());
        } catch (IOException | InterruptedException e) {
            throw new CompletionException(e);
        }
    }

    private static void inBackground(Runnable work) {
        Thread thread = new Thread(work, "program");
        thread.setDaemon(true);
        thread.start();
    }
}
