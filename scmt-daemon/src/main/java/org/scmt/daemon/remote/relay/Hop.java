package org.scmt.daemon.remote.relay;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;

/** One node of a chain. The caller closes it when the command that reads the data has ended. */
public final class Hop {
    private static final Executor THREADS = Timers.elastic("hop");

    private final RelayShell relay;
    private final ChainOrder order;
    private final Blocks blocks;
    private final int place;
    private CompletableFuture<Void> passing = CompletableFuture.completedFuture(null);
    private volatile long delivered;
    private volatile boolean whole;
    private volatile boolean broken;
    private volatile Optional<Deadline> answerDue = Optional.empty();

    private record Ordered(int index, long end, boolean fromMaster) {}

    Hop(RelayShell relay, ChainOrder order, Blocks blocks, int place) {
        this.relay = relay;
        this.order = order;
        this.blocks = blocks;
        this.place = place;
    }

    /** Starts the flow of data. Returns the words that run the program with that data as its input. */
    public List<String> feed(List<String> program) {
        passing = CompletableFuture.runAsync(this::pass, THREADS);
        return Stream.concat(relay.reader().stream(), program.stream()).toList();
    }

    private void pass() {
        try {
            Deque<Ordered> open = new ArrayDeque<>();
            for (int next = 0; !open.isEmpty() || blocks.get(next).isPresent(); ) {
                if (open.isEmpty() || (open.size() == 1 && mayFollow(open.getFirst()))) {
                    open.add(order(next++, open.isEmpty()));
                } else if (!confirm(open)) {
                    order.cut(place);
                    next = open.getFirst().index();
                    // The node refuses what was ordered after the block that it lacks.
                    for (open.remove(); !open.isEmpty(); open.remove()) {
                        relay.answers("missing", Optional.empty());
                    }
                }
            }
            whole = true;
            relay.order("end");
            order.awaitNextHasAll(place);
            relay.finish();
        } catch (IOException | IllegalStateException e) {
            broken = true;
            leave();
        }
    }

    /** Whether the next block can be ordered at once. The cables then stay busy while an answer is on its way. */
    private boolean mayFollow(Ordered last) {
        return blocks.isAtHand(last.index() + 1) && order.isReady(place, last.index() + 1, last.fromMaster());
    }

    private Ordered order(int index, boolean alone) throws IOException {
        Blocks.Block block = blocks.get(index).orElseThrow();
        boolean fromMaster = !order.comesFromPrevious(place, index);
        boolean toNext = order.goesToNext(place, index);
        if (alone) {
            expectAnswer();
        }
        relay.order(
                "block",
                block.size(),
                block.sha256(),
                fromMaster ? "master" : "previous",
                toNext ? "yes" : "no",
                index);
        if (fromMaster) {
            blocks.send(block, relay::send);
        }
        return new Ordered(index, block.start() + block.size(), fromMaster);
    }

    private void expectAnswer() {
        order.expectAnswer(place);
        answerDue = Optional.of(Deadline.after(order.patience().multipliedBy(4)));
    }

    /** Waits for the answer to the oldest order. Returns false if the previous node has not sent that block. */
    private boolean confirm(Deque<Ordered> open) throws IOException {
        if (!relay.answers("have", Optional.empty())) {
            if (open.getFirst().fromMaster()) {
                throw new IOException("it cannot keep a block");
            }
            return false;
        }
        delivered = open.remove().end();
        answerDue = Optional.empty();
        order.hasNextBlock(place);
        if (!open.isEmpty()) {
            expectAnswer();
        }
        return true;
    }

    /** Returns the number of bytes so far. Throws if the program will never get the rest. */
    public long delivered() throws IOException {
        if ((broken && !whole) || answerDue.filter(Deadline::hasPassed).isPresent()) {
            throw new IOException("it has stopped taking the data");
        }
        return delivered;
    }

    boolean hasAll() {
        return whole;
    }

    /** A node whose program has passed stays until the next node has all the data. */
    public void close(boolean passed) {
        if (passed) {
            passing.completeOnTimeout(null, order.patience().multipliedBy(2).toMillis(), TimeUnit.MILLISECONDS)
                    .join();
        }
        leave();
    }

    private void leave() {
        order.cut(place);
        order.cut(place + 1);
        relay.close();
    }
}
