package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.util.function.Consumer;

/** Runs one of the Perl scripts that print a line for each packet that they hear on an interface. */
public final class PacketListener {
    private PacketListener() {}

    /** Returns when the interface goes down. The script also exits with the daemon. */
    public static void listen(String script, String networkInterface, Consumer<String> heard) throws IOException {
        Process process = new ProcessBuilder("perl", "-e", script, networkInterface)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            lines.lines().forEach(heard);
        } finally {
            process.destroy();
        }
    }
}
