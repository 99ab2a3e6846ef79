package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.slurm.Allocation;

/** Tracks the nodes that are unreachable, or have only just come back. */
final class Outages {
    private final Duration catchingUp;
    private final Map<String, Deadline> recent = new HashMap<>();
    private volatile Set<String> silent = Set.of();

    /** catchingUp is how long a returning node may take to report the jobs that ended on it. */
    Outages(Duration catchingUp) {
        this.catchingUp = catchingUp;
    }

    /** Records the unreachable nodes. Those that are down cannot answer Slurm either. */
    void note(Collection<String> nodes, Collection<String> down) {
        silent = Set.copyOf(nodes);
        recent.values().removeIf(Deadline::hasPassed);
        down.forEach(node -> recent.put(node, Deadline.after(catchingUp)));
    }

    List<String> among(Set<String> nodes) {
        return nodes.stream().filter(silent::contains).toList();
    }

    /** Whether the job may have ended without Slurm knowing. A job's first node reports its end. */
    boolean mayHide(Allocation job) {
        return job.hasStarted()
                && !job.waitsForBoot()
                && job.nodes().stream().limit(1).anyMatch(recent::containsKey);
    }
}
