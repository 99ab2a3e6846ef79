package org.scmt.daemon.dispatch;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.daemon.common.Deadline;

/** The nodes that are out of reach, or have only just come back. */
final class Outages {
    private final Duration catchingUp;
    private final Map<String, Deadline> recent = new HashMap<>();
    private volatile Set<String> silent = Set.of();

    /** That is how long a node that is back may take to report what has ended on it. */
    Outages(Duration catchingUp) {
        this.catchingUp = catchingUp;
    }

    void note(Collection<String> nodes) {
        silent = Set.copyOf(nodes);
        recent.values().removeIf(Deadline::hasPassed);
        silent.forEach(node -> recent.put(node, Deadline.after(catchingUp)));
    }

    List<String> among(Set<String> nodes) {
        return nodes.stream().filter(silent::contains).toList();
    }

    boolean touchedLately(Set<String> nodes) {
        return nodes.stream().anyMatch(recent::containsKey);
    }
}
