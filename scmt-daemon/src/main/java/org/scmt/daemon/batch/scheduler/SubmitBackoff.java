package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Deadline;

/** Delays the retry of work that Slurm recently refused or failed to start, so that other work is not held up. */
final class SubmitBackoff {
    private static final Duration USERS_REST = Duration.ofMinutes(3);
    private static final Duration MEMORY = Duration.ofMinutes(10);

    private final Map<String, Failure> failures = new ConcurrentHashMap<>();
    private final Duration rest;

    private record Failure(int count, Deadline pausedUntil, Deadline forgotten, String reason) {}

    SubmitBackoff() {
        this(Duration.ofSeconds(10));
    }

    SubmitBackoff(Duration rest) {
        this.rest = rest;
    }

    /** Returns the number of consecutive failures. Each one makes the delay longer. */
    int note(String claim, String reason) {
        failures.values().removeIf(old -> old.forgotten().hasPassed());
        Failure last = failures.get(claim);
        int count = last == null ? 1 : last.count() + 1;
        Deadline pausedUntil = Deadline.after(rest.multipliedBy(Math.min(count, 12)));
        failures.put(claim, new Failure(count, pausedUntil, Deadline.after(MEMORY), reason));
        return count;
    }

    void noteForAllOf(String user, String reason) {
        failures.put("user " + user, new Failure(0, Deadline.after(USERS_REST), Deadline.after(MEMORY), reason));
    }

    void forget(String claim) {
        failures.remove(claim);
    }

    /** Why the request is being delayed, if it is. */
    Optional<String> of(CoreRequest request) {
        return failures.isEmpty()
                ? Optional.empty()
                : Stream.of(request.name(), "user " + request.info().user())
                        .map(failures::get)
                        .filter(failure ->
                                failure != null && !failure.pausedUntil().hasPassed())
                        .map(Failure::reason)
                        .findFirst();
    }
}
