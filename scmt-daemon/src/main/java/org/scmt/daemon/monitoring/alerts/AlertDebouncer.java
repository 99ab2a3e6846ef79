package org.scmt.daemon.monitoring.alerts;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.scmt.daemon.base.conditions.Condition;

/** Decides when an alert fires and when it clears. It counts rounds, so that a clock jump triggers none. */
final class AlertDebouncer {
    static final int ROUND_SECONDS = 5;
    private static final int CALM_ROUNDS = 2;
    /** A flapping alert, such as under-voltage, clears only after ten quiet minutes. */
    private static final int CALM_ROUNDS_IF_FLAPPING = 600 / ROUND_SECONDS;

    private static final int FLAPS = 3;
    private static final int FLAP_MEMORY_ROUNDS = 3600 / ROUND_SECONDS;

    private final Map<Alert.Key, Integer> contraryRounds = new HashMap<>();
    private final Map<Alert.Key, List<Long>> firings = new HashMap<>();
    private long round;

    void nextRound(Predicate<Alert.Key> stillExists) {
        round++;
        contraryRounds.keySet().removeIf(stillExists.negate());
        firings.values().forEach(rounds -> rounds.removeIf(then -> round - then > FLAP_MEMORY_ROUNDS));
        firings.values().removeIf(List::isEmpty);
    }

    /** Returns whether the alert changes now, from quiet to firing or back. */
    boolean turns(Alert.Key key, boolean firing, Condition.Verdict verdict, Duration duration) {
        if (verdict != (firing ? Condition.Verdict.NO : Condition.Verdict.YES)) {
            contraryRounds.remove(key);
            return false;
        }
        int rounds = contraryRounds.merge(key, 1, Integer::sum);
        boolean flapping = firings.getOrDefault(key, List.of()).size() >= FLAPS;
        boolean turns = firing
                ? rounds >= (flapping ? CALM_ROUNDS_IF_FLAPPING : CALM_ROUNDS)
                : (rounds - 1L) * ROUND_SECONDS >= duration.toSeconds();
        if (turns) {
            contraryRounds.remove(key);
            if (!firing) {
                firings.computeIfAbsent(key, first -> new ArrayList<>()).add(round);
            }
        }
        return turns;
    }
}
