package org.scmt.daemon.runs;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.api.RunItem;
import org.scmt.daemon.common.Timers;
import org.scmt.invoked.Refusal;

/** The runs under way, so that input which comes on another connection finds its own. */
public final class Runs {
    /** These leave an admin some of each node's shells, and the daemon its memory. */
    private static final int MAX_OF_USER = 8;

    private static final int MAX_OF_USERS = 48;
    private static final int MAX_NODES_OF_USERS = 1024;

    private final Path spool;
    private final List<Load> loads = new ArrayList<>();
    private final ExecutorService threads = Timers.elastic("run");
    private final Map<Key, Run> running = new ConcurrentHashMap<>();

    private record Key(String owner, String id) {}

    private record Load(String owner, int nodes) {}

    /** Input is kept in that directory while it is needed. */
    public Runs(Path spool) {
        this.spool = spool;
    }

    /** Returns once it has ended on every node, as it does soon after it is no longer wanted. */
    public void perform(
            String owner, Order order, List<String> skipped, Consumer<RunItem> news, BooleanSupplier stillWanted) {
        Key key = new Key(owner, Long.toHexString(ThreadLocalRandom.current().nextLong()));
        try (Input input = new Input(spool)) {
            Run run = new Run(order, input, news, threads);
            running.put(key, run);
            news.accept(RunItem.of(new RunItem.Begun(
                    key.id(), order.targets().stream().map(Order.Target::name).toList(), skipped)));
            run.perform(stillWanted);
        } finally {
            running.remove(key);
        }
    }

    public void feed(String owner, String id, byte[] bytes, boolean last) {
        Optional.ofNullable(running.get(new Key(owner, id)))
                .orElseThrow(() -> Refusal.failed("That command takes no more input."))
                .feed(bytes, last);
    }

    /** Does the work within the limits for those who are not admins. */
    public void rationed(String owner, Order order, Runnable work) {
        Load load = new Load(owner, Math.min(order.fanOut(), order.targets().size()));
        synchronized (loads) {
            if (loads.size() >= MAX_OF_USERS
                    || loads.stream()
                                    .filter(other -> other.owner().equals(owner))
                                    .count()
                            >= MAX_OF_USER
                    || loads.stream().mapToInt(Load::nodes).sum() + load.nodes() > MAX_NODES_OF_USERS) {
                throw new Refusal(
                        Refusal.Code.BUSY,
                        "A user runs at most " + MAX_OF_USER + " commands at once, and all users " + MAX_OF_USERS
                                + ". Wait for one to end.");
            }
            loads.add(load);
        }
        try {
            work.run();
        } finally {
            synchronized (loads) {
                loads.remove(load);
            }
        }
    }
}
