package org.scmt.daemon.remote.relay;

import java.io.IOException;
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
            for (int index = 0; ; index++) {
                Blocks.Block block = blocks.get(index).orElse(null);
                if (block == null) {
                    break;
                }
                deliver(index, block);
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

    private void deliver(int index, Blocks.Block block) throws IOException {
        boolean fromPrevious = order.comesFromPrevious(place, index);
        boolean toNext = order.goesToNext(place, index);
        if (!fromPrevious || !take(block, false, toNext)) {
            order.cut(place);
            if (!take(block, true, toNext)) {
                throw new IOException("it cannot keep a block");
            }
        }
        answerDue = Optional.empty();
        order.hasNextBlock(place);
        delivered = block.start() + block.size();
    }

    private boolean take(Blocks.Block block, boolean fromMaster, boolean toNext) throws IOException {
        order.expectAnswer(place);
        answerDue = Optional.of(Deadline.after(order.patience().multipliedBy(4)));
        relay.order("block", block.size(), block.sha256(), fromMaster ? "master" : "previous", toNext ? "yes" : "no");
        if (fromMaster) {
            blocks.send(block, relay::send);
        }
        return relay.answers("have", Optional.empty());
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
