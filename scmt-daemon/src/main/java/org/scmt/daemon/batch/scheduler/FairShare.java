package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Picks the next request: the queue with the least core time per weight, then the user with the least recent use. */
final class FairShare {
    static final Duration HALF_LIFE = Duration.ofHours(1);

    /** Each core in use counts as this many extra seconds, so that cores freed together are spread out. */
    private static final int LOOK_AHEAD = 5;

    private final ToIntFunction<String> weights;

    /** Core seconds divided by weight, for each queue with waiting work. */
    private final Map<String, Double> queues = new HashMap<>();

    private final Map<CoresInUse.Holder, Double> users = new HashMap<>();
    private final Map<List<String>, Long> served = new HashMap<>();
    private long starts;

    FairShare(ToIntFunction<String> weights) {
        this.weights = weights;
    }

    /** A queue that begins to wait starts level with the least served one, so idle time earns no credit. */
    void noteWaiting(Set<String> waiting) {
        queues.keySet().retainAll(waiting);
        double level = queues.isEmpty() ? 0 : Collections.min(queues.values());
        waiting.forEach(queue -> queues.putIfAbsent(queue, level));
        if (waiting.isEmpty()) {
            served.clear();
        }
    }

    /** Has no side effects. On a tie, the earlier request wins. */
    Optional<CoreRequest> next(List<CoreRequest> coreRequests, CoresInUse held) {
        return coreRequests.stream()
                .min(Comparator.<CoreRequest>comparingDouble(request -> useOf(request.queue(), held))
                        .thenComparingInt(request -> -weights.applyAsInt(request.queue()))
                        .thenComparing(CoreRequest::queue)
                        .thenComparingDouble(request -> useOf(CoresInUse.Holder.of(request.info()), held))
                        .thenComparingLong(request -> served.getOrDefault(request.line(), 0L)));
    }

    /** Each start is charged one second, because a job may end before a poll sees it running. */
    void noteStart(CoreRequest request) {
        charge(CoresInUse.Holder.of(request.info()), request.cores());
        served.put(request.line(), ++starts);
    }

    void charge(CoresInUse.Holder holder, double coreSeconds) {
        users.merge(holder, coreSeconds, Double::sum);
        queues.computeIfPresent(holder.queue(), (queue, use) -> use + coreSeconds / weights.applyAsInt(queue));
    }

    void pass(Duration time) {
        double left = leftAfter(time);
        users.replaceAll((holder, use) -> use * left);
        users.values().removeIf(use -> use < 0.01);
    }

    static double leftAfter(Duration time) {
        return Math.pow(0.5, (double) time.toMillis() / HALF_LIFE.toMillis());
    }

    private double useOf(String queue, CoresInUse held) {
        return queues.getOrDefault(queue, 0.0) + (double) LOOK_AHEAD * held.ofQueue(queue) / weights.applyAsInt(queue);
    }

    private double useOf(CoresInUse.Holder holder, CoresInUse held) {
        return users.getOrDefault(holder, 0.0) + LOOK_AHEAD * held.of(holder);
    }
}
