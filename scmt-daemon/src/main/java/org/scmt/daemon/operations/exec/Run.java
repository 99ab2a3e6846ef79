package org.scmt.daemon.operations.exec;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.remote.relay.Chains;
import org.scmt.daemon.remote.relay.Hop;
import org.scmt.daemon.remote.relay.InputSpool;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.remote.shell.RunningCommand;
import org.scmt.daemon.remote.tree.MergedCommand;
import org.scmt.daemon.remote.tree.OutputMerge;
import org.scmt.invoked.Refusal;

/** One command that runs on many nodes. Each node has its own thread while the command runs there. */
final class Run {
    private static final int PIECE_BYTES = 32 * 1024;
    private static final Duration POLL_PAUSE = Duration.ofMillis(100);
    private static final Duration START_LIMIT = Duration.ofSeconds(60);
    private static final Duration BETWEEN_REPORTS = Duration.ofMillis(250);

    private final RunRequest request;
    private final InputSpool input;
    private final Chains chains;
    private final OutputMerge merge;
    private final RunNews news;
    private final Executor threads;
    private volatile @Nullable String cancellation;

    Run(RunRequest request, InputSpool input, Chains chains, OutputMerge merge, RunNews news, Executor threads) {
        this.merge = merge;
        this.chains = chains;
        this.request = request;
        this.input = input;
        this.news = news;
        this.threads = threads;
    }

    /** Returns once the command has ended on every node. */
    void perform(BooleanSupplier stillWanted) {
        List<RunRequest.Target> targets = request.targets();
        if (!chains.isFaster(Math.min(request.fanOut(), targets.size()), request.inputBytes())) {
            runOnAll(targets, Map.of(), stillWanted);
            return;
        }
        for (int done = 0; done < targets.size(); done += request.fanOut()) {
            List<RunRequest.Target> some = targets.subList(done, Math.min(targets.size(), done + request.fanOut()));
            runOnAll(some, cancellation == null ? chainOf(some) : Map.of(), stillWanted);
        }
    }

    /** Returns the hops by the nodes' names. */
    private Map<String, Hop> chainOf(List<RunRequest.Target> targets) {
        Map<Peer, String> names = new LinkedHashMap<>();
        targets.forEach(target -> target.peer().get().ifPresent(peer -> names.put(peer, target.name())));
        Map<String, Hop> hops = new HashMap<>();
        chains.form(List.copyOf(names.keySet()), request.account(), input, request.inputBytes())
                .forEach((peer, hop) -> hops.put(requireNonNull(names.get(peer)), hop));
        return hops;
    }

    private void runOnAll(List<RunRequest.Target> targets, Map<String, Hop> hops, BooleanSupplier stillWanted) {
        Queue<RunRequest.Target> waiting = new ConcurrentLinkedQueue<>(targets);
        CountDownLatch workers = new CountDownLatch(Math.min(request.fanOut(), waiting.size()));
        for (long left = workers.getCount(); left > 0; left--) {
            threads.execute(() -> {
                try {
                    for (RunRequest.Target target = waiting.poll(); target != null; target = waiting.poll()) {
                        Optional<Hop> hop = Optional.ofNullable(hops.get(target.name()));
                        RunItem.Ended ended = runOn(target, hop);
                        hop.ifPresent(open -> open.close(ended.passed()));
                        news.accept(RunItem.of(ended));
                        for (String other : target.alsoFor()) {
                            news.accept(RunItem.of(new RunItem.Ended(other, ended.exit(), ended.error())));
                        }
                    }
                } finally {
                    workers.countDown();
                }
            });
        }
        try {
            while (!workers.await(POLL_PAUSE.toMillis(), TimeUnit.MILLISECONDS)) {
                if (!stillWanted.getAsBoolean()) {
                    cancel("It was cancelled.");
                }
            }
        } catch (InterruptedException e) {
            cancel("The daemon is stopping.");
        }
    }

    List<String> hostNames() {
        return request.hostNames();
    }

    /** Closing the input ends the threads that wait for more of it. */
    void cancel(String why) {
        cancellation = why;
        input.close();
    }

    void feed(byte[] bytes, boolean last) {
        try {
            input.append(bytes, last);
        } catch (IOException e) {
            cancel("The master cannot hold the input: " + e.getMessage() + ".");
            throw Refusal.failed(requireNonNull(cancellation));
        }
    }

    private RunItem.Ended runOn(RunRequest.Target target, Optional<Hop> hop) {
        String node = target.name();
        CommandShells shells = target.shells().get().orElse(null);
        if (shells == null || cancellation != null) {
            return new RunItem.Ended(node, null, shells == null ? "It is unreachable. See: scmt nodes" : cancellation);
        }
        Optional<Deadline> deadline = request.timeLimit().map(Deadline::after);
        Duration startLimit = request.timeLimit()
                .filter(limit -> limit.compareTo(START_LIMIT) < 0)
                .orElse(START_LIMIT);
        Optional<Peer> merging = request.merge() ? target.peer().get().filter(merge::takes) : Optional.empty();
        try {
            if (merging.isPresent()) {
                MergedCommand merged = merge.start(merging.get(), request.account(), request.words(), startLimit);
                return follow(node, merged.command(), merged::read, deadline, () -> 0L);
            }
            List<String> words = hop.isPresent() ? hop.get().feed(request.words()) : request.words();
            boolean poured = request.input() && hop.isEmpty();
            RunningCommand command = shells.start(request.account(), words, poured, startLimit);
            AtomicLong fed = new AtomicLong();
            if (poured) {
                threads.execute(() -> pour(command, fed));
            }
            return follow(node, command, command::read, deadline, hop.isPresent() ? hop.get()::delivered : fed::get);
        } catch (IOException | IllegalStateException e) {
            return new RunItem.Ended(node, null, "No result: " + e.getMessage() + ". See: scmt nodes");
        }
    }

    /** Closes the command. */
    private RunItem.Ended follow(
            String node,
            RunningCommand command,
            IOFunction<Duration, Optional<Duplex.Piece>> output,
            Optional<Deadline> deadline,
            IOSupplier<Long> fed)
            throws IOException {
        long reported = 0;
        Deadline nextReport = Deadline.after(BETWEEN_REPORTS);
        try (command) {
            while (command.exit().isEmpty()) {
                if (cancellation != null) {
                    return new RunItem.Ended(node, null, cancellation);
                }
                if (deadline.filter(Deadline::hasPassed).isPresent()) {
                    long seconds = request.timeLimit().orElseThrow().toSeconds();
                    return new RunItem.Ended(node, null, "Stopped at the time limit of " + seconds + " s.");
                }
                if (nextReport.hasPassed() && fed.get() > reported) {
                    reported = fed.get();
                    nextReport = Deadline.after(BETWEEN_REPORTS);
                    news.accept(RunItem.of(new RunItem.Fed(node, reported)));
                }
                output.apply(POLL_PAUSE).ifPresent(piece -> news.output(node, piece));
            }
        }
        return new RunItem.Ended(node, command.exit().getAsInt(), null);
    }

    private void pour(RunningCommand command, AtomicLong fed) {
        try {
            byte[] piece = new byte[PIECE_BYTES];
            for (int count = input.readAt(0, piece); count > 0; count = input.readAt(fed.addAndGet(count), piece)) {
                command.feed(piece, count);
            }
            command.endInput();
        } catch (IOException | IllegalStateException e) {
            // The command ended without reading all its input. Its exit status shows whether that matters.
        }
    }
}
