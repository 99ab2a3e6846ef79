package org.scmt.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs another program of this machine to its end. */
public final class Program {
    /** The output is that of both streams, without white space around it. */
    public record Outcome(int exit, String output) {
        public boolean wasKilled() {
            return exit == 128 + 9;
        }
    }

    private Program() {}

    public static Outcome run(String... command) throws IOException {
        return run(List.of(command), "", Duration.ofDays(1));
    }

    /** The program must read all its input before it says much. At the time limit it is killed. */
    public static Outcome run(List<String> command, String input, Duration limit) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        CompletableFuture<Process> ended = process.onExit()
                .orTimeout(limit.toMillis(), TimeUnit.MILLISECONDS)
                .exceptionally(late -> {
                    process.toHandle().destroyForcibly();
                    return process;
                });
        try (OutputStream feed = process.getOutputStream()) {
            feed.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            // It has ended early, and its output says why.
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(ended.join().onExit().join().exitValue(), output.strip());
    }
}
