package org.scmt.sweep.run;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.scmt.api.batch.SweepCalls;

/** Tracks which nodes may take jobs, from the daemon's orders and the nodes' failures. */
final class Nodes {
    private final Set<String> seen = ConcurrentHashMap.newKeySet();
    private final Map<String, String> unfit = new ConcurrentSkipListMap<>();
    private final Map<String, Integer> lostStarts = new ConcurrentHashMap<>();
    private volatile SweepCalls.Orders orders = new SweepCalls.Orders(false, false, List.of(), null, 0);

    void applyOrders(SweepCalls.Orders latest) {
        orders = latest;
    }

    boolean areContended() {
        return orders.contended();
    }

    /** The time limit of each job, or zero for none. */
    Duration timeLimit() {
        return Duration.ofSeconds(orders.timeLimitSeconds());
    }

    void see(String node) {
        seen.add(node);
    }

    boolean mayWork(String node) {
        return !orders.closed().contains(node) && !unfit.containsKey(node);
    }

    /** Counts a worker that was lost in nodestart against its node. */
    boolean mayStartAgain(String node) {
        return lostStarts.merge(node, 1, Integer::sum) <= JobPool.RERUNS;
    }

    void markUnfit(String node, String reason) {
        unfit.put(node, reason);
    }

    List<String> unfit() {
        return List.copyOf(unfit.keySet());
    }

    /** The first node's reason, if every node that was tried is unfit. */
    Optional<String> whyNoneIsFit() {
        return unfit.entrySet().stream()
                .findFirst()
                .filter(first -> unfit.keySet().containsAll(seen))
                .map(first -> first.getKey() + ": " + first.getValue());
    }
}
