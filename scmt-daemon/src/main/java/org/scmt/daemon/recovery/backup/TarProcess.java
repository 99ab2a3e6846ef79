package org.scmt.daemon.recovery.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.scmt.daemon.base.common.Timers;

/**
 * A running GNU tar. It is used for users' files because it follows no link, even one that appears while it runs. It
 * also handles what Java cannot: non-UTF-8 names, hard links, sparse files and ACLs.
 */
final class TarProcess implements Closeable {
    private final Process process;
    private final CompletableFuture<Void> heard;

    /** @param complaints gets each of tar's error lines, in English, on another thread */
    TarProcess(List<String> arguments, Consumer<String> complaints) throws IOException {
        List<String> command = new ArrayList<>(
                List.of("tar", "--file=-", "--numeric-owner", "--acls", "--xattrs", "--no-unquote", "--anchored"));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().clear();
        builder.environment().putAll(Map.of("LC_ALL", "C.UTF-8"));
        process = builder.start();
        BufferedReader errors = process.errorReader(UTF_8);
        heard = CompletableFuture.runAsync(
                () -> errors.lines().forEach(line -> complaints.accept(line.replaceFirst("^tar: ", ""))),
                job -> Timers.threads("tar").newThread(job).start());
    }

    InputStream output() {
        return process.getInputStream();
    }

    OutputStream input() {
        return process.getOutputStream();
    }

    /** Waits for tar to exit, and for its last error line. */
    int exit() {
        heard.join();
        return process.onExit().join().exitValue();
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
