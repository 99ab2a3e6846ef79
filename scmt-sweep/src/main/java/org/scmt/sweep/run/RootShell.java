package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.base.Text;

/** Runs commands on root, in the plan's directory. What they print goes to the sweep's root.log. */
final class RootShell {
    private static final int SHOWN_BYTES = 4000;

    private final Path directory;
    private final SweepFolder folder;
    private final Set<Process> running = new HashSet<>();
    private boolean stopped;

    RootShell(Path directory, SweepFolder folder) {
        this.directory = directory;
        this.folder = folder;
    }

    void run(Command command, Map<String, String> environment) throws StepFailed, IOException {
        Path output = Files.createTempFile(folder.scratch(), "output", null);
        try {
            ProcessBuilder builder = new ProcessBuilder(command.arguments())
                    .directory(directory.toFile())
                    .redirectInput(new File("/dev/null"))
                    .redirectOutput(output.toFile())
                    .redirectErrorStream(true);
            builder.environment().remove("SCMT_TOKEN");
            // Restore the variables that the launcher has hidden from scmt's own JVM.
            for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
                Optional.ofNullable(builder.environment().remove("SCMT_CALLERS_" + name))
                        .ifPresent(value -> builder.environment().put(name, value));
            }
            builder.environment().putAll(environment);
            builder.environment().putAll(command.variables());
            int status = await(start(builder));
            log(output);
            if (status != 0) {
                throw new StepFailed(status, tail(output));
            }
        } finally {
            Files.deleteIfExists(output);
        }
    }

    synchronized void stop() {
        stopped = true;
        for (Process process : running) {
            List<ProcessHandle> descendants = process.descendants().toList();
            process.destroy();
            descendants.forEach(ProcessHandle::destroy);
        }
    }

    private synchronized Process start(ProcessBuilder builder) throws IOException {
        if (stopped) {
            throw new IOException("the sweep has ended");
        }
        Process process = builder.start();
        running.add(process);
        return process;
    }

    private int await(Process process) throws InterruptedIOException {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            throw new InterruptedIOException();
        } finally {
            synchronized (this) {
                running.remove(process);
            }
        }
    }

    private synchronized void log(Path output) throws IOException {
        if (Files.size(output) > 0) {
            try (OutputStream log =
                    Files.newOutputStream(folder.rootLog(), StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
                Files.copy(output, log);
            }
        }
    }

    private static String tail(Path output) throws IOException {
        try (InputStream in = Files.newInputStream(output)) {
            in.skipNBytes(Math.max(0, Files.size(output) - SHOWN_BYTES));
            return Text.printable(new String(in.readNBytes(SHOWN_BYTES), UTF_8)).strip();
        }
    }
}
