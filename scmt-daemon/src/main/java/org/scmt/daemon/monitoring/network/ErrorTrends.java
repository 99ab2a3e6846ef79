package org.scmt.daemon.monitoring.network;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.scmt.api.monitoring.NetworkMap.End;
import org.scmt.daemon.base.common.Deadline;

/** Counts each port's errors in the last five minutes. Those from before its first reading do not count. */
final class ErrorTrends {
    private static final Duration WINDOW = Duration.ofMinutes(5);

    private final Map<End, Long> totals = new HashMap<>();
    private final Map<End, Long> beforeFall = new HashMap<>();
    private final Deque<Rise> rises = new ArrayDeque<>();

    private record Rise(End port, long errors, Deadline forgotten) {}

    /** Takes the counters of the ports that could be read, and returns the new errors. */
    Map<End, Long> update(Map<End, Long> counters) {
        counters.forEach((port, count) -> {
            Long before = totals.get(port);
            if (before != null && count < before) {
                beforeFall.put(port, before);
            } else if (before != null && count > before) {
                // A counter that fell was reset, unless it is back at once: then one reading had failed.
                long old = Objects.requireNonNullElse(beforeFall.remove(port), before);
                rises.add(new Rise(port, count - (count >= old ? old : before), Deadline.after(WINDOW)));
            }
        });
        beforeFall.keySet().retainAll(counters.keySet());
        totals.clear();
        totals.putAll(counters);
        rises.removeIf(rise -> rise.forgotten().hasPassed());
        return rises.stream().collect(Collectors.groupingBy(Rise::port, Collectors.summingLong(Rise::errors)));
    }
}
