package org.scmt.daemon.dispatch;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.scmt.daemon.common.Deadline;

/** What Slurm has lately refused or failed to start. It rests, so that it costs others no turns. */
final class Setbacks {
    private static final Duration REST = Duration.ofSeconds(10);
    private static final Duration USERS_REST = Duration.ofMinutes(3);
    private static final Duration MEMORY = Duration.ofMinutes(10);

    private final Map<String, Setback> setbacks = new ConcurrentHashMap<>();

    private record Setback(int count, Deadline rested, Deadline forgotten, String reason) {}

    /** Returns how many it has had in a row. Each makes it rest longer. */
    int note(String claim, String reason) {
        setbacks.values().removeIf(old -> old.forgotten().hasPassed());
        int count =
                1 + Optional.ofNullable(setbacks.get(claim)).map(Setback::count).orElse(0);
        setbacks.put(
                claim,
                new Setback(
                        count, Deadline.after(REST.multipliedBy(Math.min(count, 12))), Deadline.after(MEMORY), reason));
        return count;
    }

    void noteForAllOf(String user, String reason) {
        setbacks.put("user " + user, new Setback(0, Deadline.after(USERS_REST), Deadline.after(MEMORY), reason));
    }

    void forget(String claim) {
        setbacks.remove(claim);
    }

    /** Why it rests, if it does. */
    Optional<String> of(Claim claim) {
        return setbacks.isEmpty()
                ? Optional.empty()
                : Stream.of(claim.name(), "user " + claim.ticket().user())
                        .map(setbacks::get)
                        .filter(setback -> setback != null && !setback.rested().hasPassed())
                        .map(Setback::reason)
                        .findFirst();
    }
}
