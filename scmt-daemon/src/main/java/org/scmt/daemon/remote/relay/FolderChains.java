package org.scmt.daemon.remote.relay;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.zip.GZIPOutputStream;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.RunningCommand;
import org.scmt.invoked.Refusal;

/** Gathers the nodes that need the same large folder at about the same time, and sends it through one chain. */
public final class FolderChains {
    private static final Duration TIME_TO_GATHER = Duration.ofSeconds(1);
    /** As many as {@link Timers#inParallel} runs at once. */
    private static final int MOST_NODES = 64;
    /** A folder that needs no chain for this many nodes is not worth the wait. */
    private static final int USUAL_NODES = 16;

    private static final Executor THREADS = Timers.elastic("folder");

    private final Chains chains;
    private final Path spool;
    private final Map<String, Map<Peer, Order>> gathering = new HashMap<>();

    private record Order(Peer peer, Path file, CompletableFuture<Boolean> stored) {}

    /** The archive is kept in that directory while it is needed. */
    public FolderChains(Chains chains, Path spool) {
        this.chains = chains;
        this.spool = spool;
    }

    /** Returns whether the folder's archive is now in that file on the node. If not, the caller sends it. */
    public boolean bring(Peer peer, Folder folder, Path file, Duration limit) {
        if (!chains.isFaster(USUAL_NODES, folder.bytes())) {
            return false;
        }
        Order order = new Order(peer, file, new CompletableFuture<>());
        synchronized (this) {
            Map<Peer, Order> batch = gathering.computeIfAbsent(folder.digest(), digest -> new LinkedHashMap<>());
            if (batch.putIfAbsent(peer, order) != null) {
                return false;
            }
            if (batch.size() == 1) {
                THREADS.execute(() -> serve(batch, folder, limit));
            } else if (batch.size() == MOST_NODES) {
                gathering.remove(folder.digest());
            }
        }
        return order.stored().join();
    }

    private void serve(Map<Peer, Order> batch, Folder folder, Duration limit) {
        Timers.sleep(TIME_TO_GATHER);
        synchronized (this) {
            gathering.remove(folder.digest(), batch);
        }
        try (InputSpool archive = new InputSpool(spool)) {
            if (chains.isFaster(batch.size(), folder.bytes())) {
                Map<Peer, Hop> hops =
                        chains.form(List.copyOf(batch.keySet()), CommandShells.ROOT, archive, folder.bytes());
                THREADS.execute(() -> pack(folder, archive));
                Timers.inParallel(
                        batch.values(),
                        order -> order.stored()
                                .complete(hops.containsKey(order.peer())
                                        && store(order.peer(), hops.get(order.peer()), order.file(), limit)));
            }
        } finally {
            batch.values().forEach(order -> order.stored().complete(false));
        }
    }

    private static void pack(Folder folder, InputSpool archive) {
        try {
            folder.writeTar(new GZIPOutputStream(new BufferedOutputStream(archive.appender(), 128 * 1024)));
            archive.append(new byte[0], true);
        } catch (IOException | Refusal e) {
            archive.close();
        }
    }

    private static boolean store(Peer peer, Hop hop, Path file, Duration limit) {
        Deadline deadline = Deadline.after(limit);
        boolean stored = false;
        try (RunningCommand command = peer.shells()
                .start(
                        CommandShells.ROOT,
                        hop.feed(List.of("install", "-D", "--mode=600", "/dev/stdin", file.toString())),
                        false,
                        limit)) {
            while (command.exit().isEmpty() && !deadline.hasPassed()) {
                hop.delivered();
                command.read(Duration.ofMillis(100));
            }
            stored = command.exit().equals(OptionalInt.of(0)) && hop.hasAll();
        } catch (IOException | IllegalStateException e) {
            // The caller sends it directly.
        }
        hop.close(stored);
        return stored;
    }
}
