package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.slurm.Allocation;

/** The nodes that are out of reach, or have only just come back. */
final class Outages {
    private final Duration catchingUp;
    private final Map<String, Deadline> recent = new HashMap<>();
    private volatile Set<String> silent = Set.of();

    /** That is how long a node that is back may take to report what has ended on it. */
    Outages(Duration catchingUp) {
        this.catchingUp = catchingUp;
    }

    /** Of the nodes that are out of reach, those that are down answer Slurm no more than SCMT. */
    void note(Collection<String> nodes, Collection<String> down) {
        silent = Set.copyOf(nodes);
        recent.values().removeIf(Deadline::hasPassed);
        down.forEach(node -> recent.put(node, Deadline.after(catchingUp)));
    }

    List<String> among(Set<String> nodes) {
        return nodes.stream().filter(silent::contains).toList();
    }

    /** Whether it may have ended without Slurm's knowing. Its first node is the one that reports the end. */
    boolean mayHide(Allocation job) {
        return job.hasStarted() && job.nodes().stream().limit(1).anyMatch(recent::containsKey);
    }
}
