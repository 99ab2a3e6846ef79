package org.scmt.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Runs another program of this machine to its end. */
public final class Program {
    /** The output is that of both streams, without white space around it. */
    public record Outcome(int exit, String output) {}

    private Program() {}

    public static Outcome run(String... command) throws IOException {
        return run(List.of(command), "");
    }

    /** The program must read all its input before it says much. */
    public static Outcome run(List<String> command, String input) throws IOException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        try (OutputStream feed = process.getOutputStream()) {
            feed.write(input.getBytes(UTF_8));
        } catch (IOException e) {
            // It has ended early, and its output says why.
        }
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.onExit().join().exitValue(), output.strip());
    }
}
