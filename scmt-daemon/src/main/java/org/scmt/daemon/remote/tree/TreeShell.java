package org.scmt.daemon.remote.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.io.function.IOSupplier;
import org.apache.commons.io.function.Uncheck;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.relay.PeerLogin;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.LineSplitter;
import org.scmt.daemon.remote.shell.RunningCommand;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.SeededKey;

/** The daemon's end of bootstrap/tree.sh on one node. One thread calls it, and never waits for the node. */
final class TreeShell {
    /** The nodes' link to the folder of their running tree.sh. */
    static final String FOLDER = "scmt-tree";

    private static final Executor THREADS = Timers.elastic("tree-shell");
    /** A rebuild starts or stops the script on every node at once. */
    private static final Executor STARTS_AND_STOPS = Timers.pool("tree-start", 32);

    private static final Duration START_LIMIT = Duration.ofSeconds(10);
    private static final int MAX_LINE = 4096;

    private final Peer peer;
    private final PeerLogin login;
    private final SeededKey key = SeededKey.random();
    private final String tag = PeerLogin.randomWord();
    private final LineSplitter lines = new LineSplitter(MAX_LINE);
    private final CompletableFuture<RunningCommand> command;
    private CompletableFuture<?> lastOrder;

    /** The listener is called, from any thread, whenever {@link #read} has something. */
    TreeShell(Peer peer, PeerLogin login, Scripts scripts, Runnable listener) {
        this.peer = peer;
        this.login = login;
        command = CompletableFuture.supplyAsync(() -> Uncheck.get(() -> start(scripts)), STARTS_AND_STOPS);
        lastOrder = command.whenComplete((started, failure) -> {
            if (failure == null) {
                started.whenOutput(listener);
            } else {
                listener.run();
            }
        });
    }

    private RunningCommand start(Scripts scripts) throws IOException {
        List<String> words = Scripts.bash(
                scripts.tree(),
                login.newFolder(FOLDER).toString(),
                login.authorizedKeys().toString(),
                key.publicHalf(),
                tag);
        return peer.shells().start(CommandShells.ROOT, words, true, START_LIMIT);
    }

    /** Marks this node's samples. Only nodes that have been above it know it. */
    String tag() {
        return tag;
    }

    void attachToMaster() {
        order(() -> "master");
    }

    void attachTo(TreeShell parent, int number) {
        order(() -> "parent " + login.to(parent.peer, parent.key) + " " + number);
    }

    /** A failed order needs no handling, because the connection's end is read too. */
    private void order(IOSupplier<String> order) {
        lastOrder = lastOrder.thenRunAsync(
                () -> Uncheck.run(() -> {
                    byte[] line = (order.get() + "\n").getBytes(UTF_8);
                    command.join().feed(line, line.length);
                }),
                THREADS);
    }

    /** Returns the lines that the next piece of output completes. Throws once the script has ended. */
    List<String> read() throws IOException {
        if (command.isCompletedExceptionally()) {
            throw new IOException("it did not start");
        }
        RunningCommand running = command.join();
        List<String> read = running.read(Duration.ZERO).map(lines::add).orElse(List.of());
        if (running.exit().isPresent()) {
            throw new EOFException();
        }
        return read;
    }

    /** Kills the script, which may hang. It then removes its key. */
    void close() {
        lastOrder = command.thenAcceptAsync(RunningCommand::close, STARTS_AND_STOPS);
    }
}
