package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Whose turn it is: the queue that has had least core time for its weight, and in it the user who has had least of late. */
final class FairShare {
    static final Duration HALF_LIFE = Duration.ofHours(1);

    /** A core in use counts as this many seconds more, so that cores which come free together are dealt out. */
    private static final int LOOK_AHEAD = 5;

    private final ToIntFunction<String> weights;

    /** Core seconds over weight, of the queues that have work waiting. */
    private final Map<String, Double> queues = new HashMap<>();

    private final Map<CoresInUse.Holder, Double> users = new HashMap<>();
    private final Map<List<String>, Long> served = new HashMap<>();
    private long starts;

    FairShare(ToIntFunction<String> weights) {
        this.weights = weights;
    }

    /** A queue that begins to wait is level with the least served one, so a long rest buys no burst. */
    void noteWaiting(Set<String> waiting) {
        queues.keySet().retainAll(waiting);
        double level =
                queues.values().stream().mapToDouble(Double::doubleValue).min().orElse(0);
        waiting.forEach(queue -> queues.putIfAbsent(queue, level));
        if (waiting.isEmpty()) {
            served.clear();
        }
    }

    /** Changes nothing. Among equals, the earlier claim wins. */
    Optional<CoreRequest> next(List<CoreRequest> coreRequests, CoresInUse held) {
        return coreRequests.stream()
                .min(Comparator.<CoreRequest>comparingDouble(coreRequest ->
                                useOf(coreRequest.submissionInfo().queue(), held))
                        .thenComparingInt(coreRequest ->
                                -weights.applyAsInt(coreRequest.submissionInfo().queue()))
                        .thenComparing(
                                coreRequest -> coreRequest.submissionInfo().queue())
                        .thenComparingDouble(
                                coreRequest -> useOf(CoresInUse.Holder.of(coreRequest.submissionInfo()), held))
                        .thenComparingLong(coreRequest -> served.getOrDefault(coreRequest.line(), 0L)));
    }

    /** A start costs a second, as a job may be over before it is seen to run. */
    void noteStart(CoreRequest coreRequest) {
        charge(CoresInUse.Holder.of(coreRequest.submissionInfo()), coreRequest.cores());
        served.put(coreRequest.line(), ++starts);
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
