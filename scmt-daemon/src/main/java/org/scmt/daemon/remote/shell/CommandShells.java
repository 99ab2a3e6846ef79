package org.scmt.daemon.remote.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;

/** A host's shells for users' commands. One stays open between commands, and more are opened as needed. */
public final class CommandShells implements Closeable {
    public static final String ROOT = "root";
    public static final int MAX_AT_ONCE = 64;
    public static final int MAX_OUTPUT = 1024 * 1024;

    private final Duplex.Starter starter;
    private final Scripts scripts;
    private final Semaphore room = new Semaphore(MAX_AT_ONCE);
    private final AtomicReference<@Nullable Duplex> idle = new AtomicReference<>();

    public CommandShells(Duplex.Starter starter, Scripts scripts) {
        this.starter = starter;
        this.scripts = scripts;
    }

    /**
     * Starts a command. One word is a line for Bash, and several are a program with its arguments.
     *
     * @param account a name, or NAME:UID
     * @param input whether the caller will write to its standard input
     */
    public RunningCommand start(String account, List<String> words, boolean input, Duration limit) throws IOException {
        return start(account, words, input ? RunningCommand.Mode.FED : RunningCommand.Mode.UNFED, limit);
    }

    /** Starts a command that has no input, and whose standard output goes through that program, which root runs. */
    public RunningCommand startFiltered(String account, List<String> words, List<String> filter, Duration limit)
            throws IOException {
        return start(account, words, RunningCommand.Mode.filteredBy(filter), limit);
    }

    private RunningCommand start(String account, List<String> words, RunningCommand.Mode mode, Duration limit)
            throws IOException {
        if (!room.tryAcquire()) {
            throw new IOException("it runs " + MAX_AT_ONCE + " commands already");
        }
        Duplex shell = idle.getAndSet(null);
        try {
            if (shell == null || !shell.isOpen()) {
                shell = starter.start(Scripts.bash(scripts.commands()), limit);
            }
            return new RunningCommand(this, shell, account, words, mode);
        } catch (IOException e) {
            Optional.ofNullable(shell).ifPresent(Duplex::close);
            room.release();
            throw e;
        }
    }

    public Result run(List<String> words, Duration limit) throws IOException {
        return run(ROOT, words, limit);
    }

    /** Runs a command to its end, and keeps the first MiB that it prints. */
    public Result run(String account, List<String> words, Duration limit) throws IOException {
        Deadline deadline = Deadline.after(limit);
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        try (RunningCommand command = start(account, words, false, limit)) {
            while (command.exit().isEmpty()) {
                if (deadline.hasPassed()) {
                    throw new IOException("it did not finish in " + limit.toSeconds() + " s");
                }
                command.read(deadline.remaining())
                        .filter(piece -> output.size() < MAX_OUTPUT)
                        .ifPresent(piece -> output.writeBytes(piece.bytes()));
            }
            return new Result(command.exit().getAsInt(), Text.printable(output.toString(UTF_8)));
        }
    }

    void giveBack(Duplex shell, boolean reusable) {
        if (!reusable || !idle.compareAndSet(null, shell)) {
            shell.close();
        }
        room.release();
    }

    /** Stops a command. The ids are those of the command and of its shell, separated by a space. */
    void stop(String ids, Duration limit) throws IOException {
        Deadline deadline = Deadline.after(limit);
        try (Duplex stopper = starter.start(Scripts.bash(scripts.stop(), ids.split(" ", 2)), limit)) {
            while (!deadline.hasPassed()) {
                stopper.read(deadline.remaining());
            }
        } catch (EOFException e) {
            // The shell is no longer needed.
        }
    }

    @Override
    public void close() {
        Optional.ofNullable(idle.getAndSet(null)).ifPresent(Duplex::close);
    }
}
