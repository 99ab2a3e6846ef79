package org.scmt.sweep.run;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The workers that have come, by their Slurm ids. Only Slurm can say that one is gone: a silent one may be cut off and
 * still at work, and its job must not start again until then.
 */
final class LiveWorkers {
    private final Map<Long, Worker> present = new HashMap<>();
    private boolean closed;

    synchronized void add(long slurmId, Worker worker) {
        present.put(slurmId, worker);
    }

    synchronized boolean has(Worker worker) {
        return present.containsValue(worker);
    }

    /** To be taken before the daemon is asked, since its answer cannot know of one that came later. */
    synchronized Set<Long> ids() {
        return Set.copyOf(present.keySet());
    }

    synchronized void removeEnded(Set<Long> asked, Collection<Long> remaining) {
        asked.stream()
                .filter(id -> !remaining.contains(id))
                .map(present::remove)
                .filter(Objects::nonNull)
                .forEach(worker -> worker.connection().close());
        notifyAll();
    }

    /** Hangs up, which a worker that is still there takes as its dismissal. */
    synchronized void awaitEnd(Worker worker) throws InterruptedException {
        worker.connection().close();
        while (!closed && present.containsValue(worker)) {
            wait();
        }
    }

    synchronized void close() {
        closed = true;
        notifyAll();
    }
}
