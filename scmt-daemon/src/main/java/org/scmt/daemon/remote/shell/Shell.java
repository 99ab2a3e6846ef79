package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.function.IOSupplier;
import org.apache.sshd.common.util.io.IoUtils;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.folders.Folder;

/**
 * The daemon's end of bootstrap/runner.sh, for one thread at a time. After an IOException the outcome
 * is unknown, and the shell is closed.
 */
public final class Shell implements Closeable {
    private static final Duration START_LIMIT = Duration.ofSeconds(60);
    private static final int MAX_REPLY_BYTES = 16 * 1024;
    private static final Pattern REPORT = Pattern.compile("([0-9]{1,3}) ([A-Za-z0-9+/=]*)");

    private final Launcher.Pipes pipes;
    private final InputStream replies;
    private final Path work;
    private final ArchiveRoute route;
    private final Map<Path, String> synced = new HashMap<>();
    private volatile boolean closed;

    private Shell(Launcher.Pipes pipes, Path work, ArchiveRoute route) {
        this.route = route;
        this.pipes = pipes;
        this.replies = new BufferedInputStream(pipes.output(), 1024);
        this.work = work;
    }

    static Shell open(Launcher launcher, String runner, Path work, ArchiveRoute route) throws IOException {
        Shell shell = new Shell(launcher.start(Scripts.bash(runner, work.toString())), work, route);
        return shell.within(START_LIMIT, () -> {
            // A login script may print something first.
            String line = "";
            while (!line.endsWith("ready")) {
                line = shell.readLine();
            }
            return shell;
        });
    }

    /** A directory on the host that belongs to this shell alone. */
    public Path work() {
        return work;
    }

    /** Makes a directory on the host equal to the folder. Sends nothing if they are already equal. */
    public Result sync(Path directory, Folder folder, boolean secret, Duration limit) throws IOException {
        // Exports are outside the lane's own folder, so a check or an on-demand step may have replaced them.
        boolean shared = secret && !folder.files().isEmpty();
        if (!shared && folder.digest().equals(synced.get(directory))) {
            return Result.QUIET_SUCCESS;
        }
        synced.remove(directory);
        Result result = within(limit.multipliedBy(2), () -> {
            String count = Integer.toString(folder.files().size());
            send(List.of("sync", directory.toString(), folder.digest(), secret ? "700" : "755", count));
            if (readLine().equals("have")) {
                return Result.QUIET_SUCCESS;
            }
            if (route.bring(folder, Path.of(directory + ".archive"), limit)) {
                pipes.input().write("-1\n".getBytes(UTF_8));
                pipes.input().flush();
            } else {
                Archives.write(folder, pipes.input());
            }
            return readReport();
        });
        if (result.passed()) {
            synced.put(directory, folder.digest());
        }
        return result;
    }

    /** The host enforces the timeout. The daemon's is longer, as the step may first wait for an orphaned run. */
    public Result run(Path script, boolean withBash, Path stateDirectory, Map<String, String> variables, Duration limit)
            throws IOException {
        String seconds = Long.toString(limit.toSeconds());
        List<String> request = new ArrayList<>(
                List.of("run", seconds, stateDirectory.toString(), withBash ? "bash" : "", script.toString()));
        variables.forEach((name, value) -> request.add(name + "=" + value));
        Result result = within(limit.multipliedBy(2).plus(START_LIMIT), () -> {
            send(request);
            return readReport();
        });
        if (!result.passed()) {
            // The files may have been deleted on the host, so the next sync must check.
            synced.clear();
        }
        return result;
    }

    private <T> T within(Duration limit, IOSupplier<T> exchange) throws IOException {
        CompletableFuture<Boolean> finished =
                new CompletableFuture<Boolean>().completeOnTimeout(false, limit.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> unused = finished.thenAccept(inTime -> {
            if (!inTime) {
                close();
            }
        });
        try {
            return exchange.get();
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        } finally {
            finished.complete(true);
        }
    }

    private void send(List<String> fields) throws IOException {
        pipes.input().write((fields.size() + "\0" + String.join("\0", fields) + "\0").getBytes(UTF_8));
        pipes.input().flush();
    }

    private Result readReport() throws IOException {
        Matcher report = REPORT.matcher(readLine());
        if (!report.matches() || report.group(2).length() % 4 != 0) {
            throw new IOException("the host's answer is not valid");
        }
        String output =
                new String(Base64.getMimeDecoder().decode(report.group(2).replace("=", "")), UTF_8);
        return new Result(Integer.parseInt(report.group(1)), Text.printable(output));
    }

    private String readLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = replies.read(); next != '\n'; next = replies.read()) {
            if (next < 0 || line.length() > MAX_REPLY_BYTES) {
                throw new EOFException("the root shell ended");
            }
            line.append((char) next);
        }
        return line.toString();
    }

    boolean isClosed() {
        return closed;
    }

    @Override
    public void close() {
        closed = true;
        IoUtils.closeQuietly(pipes.end());
    }
}
