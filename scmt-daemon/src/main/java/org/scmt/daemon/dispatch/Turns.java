package org.scmt.daemon.dispatch;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/** Whose turn it is: queues by smooth weighted round-robin, and within a queue the user who has waited longest. */
final class Turns {
    private final ToIntFunction<String> weights;
    private final Map<String, Integer> credits = new HashMap<>();
    private final Map<List<String>, Long> served = new HashMap<>();
    private long clock;

    Turns(ToIntFunction<String> weights) {
        this.weights = weights;
    }

    /** Changes nothing. Among equals, the earlier claim wins. */
    <C extends Claim> Optional<C> next(List<C> claims) {
        return claims.stream()
                .min(Comparator.<C>comparingInt(
                                claim -> -creditAfterRaise(claim.ticket().queue()))
                        .thenComparing(claim -> claim.ticket().queue())
                        .thenComparingLong(claim -> served.getOrDefault(userOf(claim), 0L))
                        .thenComparingLong(claim -> served.getOrDefault(lineOf(claim), 0L)));
    }

    /** Notes a start. A queue earns credit only while it has a claim, so a long rest buys no burst. */
    void charge(Claim started, List<? extends Claim> among) {
        Set<String> rivals = among.stream().map(claim -> claim.ticket().queue()).collect(Collectors.toSet());
        rivals.forEach(queue -> credits.put(queue, creditAfterRaise(queue)));
        credits.merge(
                started.ticket().queue(), -rivals.stream().mapToInt(weights).sum(), Integer::sum);
        clock++;
        served.put(userOf(started), clock);
        served.put(lineOf(started), clock);
    }

    /** For when nothing waits. */
    void reset() {
        credits.clear();
        served.clear();
    }

    private int creditAfterRaise(String queue) {
        return credits.getOrDefault(queue, 0) + weights.applyAsInt(queue);
    }

    private static List<String> userOf(Claim claim) {
        return List.of(claim.ticket().queue(), claim.ticket().user());
    }

    static List<String> lineOf(Claim claim) {
        return List.of(claim.ticket().queue(), claim.ticket().user(), claim.line());
    }
}
