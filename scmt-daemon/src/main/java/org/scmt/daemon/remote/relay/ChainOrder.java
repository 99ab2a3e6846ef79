package org.scmt.daemon.remote.relay;

import static java.util.Objects.requireNonNull;

import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.scmt.daemon.base.common.Deadline;

/**
 * Keeps the nodes of a chain in step, and cuts a link when one of its ends fails, is late or is slow. A node with a cut link gets
 * its blocks from the master, and still feeds the next one.
 *
 * <p>A node gets an order only when its neighbours are ready for it. So only a node that really hangs is ever late.
 */
final class ChainOrder {
    /** How far a node may be ahead of the next one, which is what SSH's window holds. */
    private static final int LEAD_BYTES = 2 * 1024 * 1024;
    /** How many times slower than the usual node one may be. */
    private static final int SLOW = 3;

    private final Duration patience;
    /** In blocks. */
    private final int lead;
    /** For each node, the number of blocks that it has checked. */
    private final int[] held;
    /** For each node, whether the previous one feeds it. The last entry is for no node. */
    private final boolean[] linked;

    /** For each node, the seconds that it has taken for its blocks. */
    private final double[] busy;

    private final Map<Integer, Deadline> answersDue = new HashMap<>();

    ChainOrder(int nodes, int blockBytes, Duration patience) {
        lead = Math.max(2, LEAD_BYTES / blockBytes);
        this.patience = patience;
        held = new int[nodes];
        busy = new double[nodes];
        linked = new boolean[nodes + 1];
    }

    Duration patience() {
        return patience;
    }

    synchronized void link(int toNode) {
        linked[toNode] = true;
    }

    /** Waits until the previous node has that block. Returns false if the master must send it. */
    synchronized boolean comesFromPrevious(int node, int block) throws InterruptedIOException {
        return await(node, node - 1, block + 1);
    }

    /** Waits until the next node has room for that block. Returns false if it is not to get it from this node. */
    synchronized boolean goesToNext(int node, int block) throws InterruptedIOException {
        return await(node + 1, node + 1, block + 1 - lead);
    }

    /** Whether neither of the two would wait, and the block would come from that side. */
    synchronized boolean isReady(int node, int block, boolean fromMaster) {
        return (fromMaster ? !linked[node] : linked[node] && held[node - 1] > block)
                && (!linked[node + 1] || held[node + 1] > block - lead);
    }

    synchronized void awaitNextHasAll(int node) throws InterruptedIOException {
        await(node + 1, node + 1, held[node]);
    }

    private boolean await(int link, int other, int blocks) throws InterruptedIOException {
        while (linked[link] && held[other] < blocks) {
            Deadline due = answersDue.get(other);
            if (due != null && due.hasPassed()) {
                cut(link);
                break;
            }
            try {
                wait(500);
            } catch (InterruptedException e) {
                throw new InterruptedIOException();
            }
        }
        return linked[link];
    }

    synchronized void expectAnswer(int node) {
        answersDue.put(node, Deadline.after(patience));
    }

    synchronized void hasNextBlock(int node) {
        double seconds = patience.minus(requireNonNull(answersDue.remove(node)).remaining())
                        .toNanos()
                / 1e9;
        // The nodes that the master feeds share its cable.
        busy[node] += linked[node]
                ? seconds
                : seconds
                        / IntStream.range(0, held.length)
                                .filter(other -> !linked[other])
                                .count();
        held[node]++;
        if (seconds > 0.1 && delaysTheOthers(node)) {
            cut(node);
            cut(node + 1);
        }
        notifyAll();
    }

    /** Whether the node, such as one with a worn card, has cost the chain as much time as one that hangs. */
    private boolean delaysTheOthers(int node) {
        double[] usual = IntStream.range(0, held.length)
                .filter(other -> held[other] > 0)
                .mapToDouble(other -> busy[other] / held[other])
                .sorted()
                .toArray();
        return busy[node] - SLOW * usual[(usual.length - 1) / 2] * held[node] > patience.toNanos() / 1e9;
    }

    synchronized void cut(int toNode) {
        linked[toNode] = false;
        notifyAll();
    }
}
