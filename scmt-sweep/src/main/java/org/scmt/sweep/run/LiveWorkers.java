package org.scmt.sweep.run;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The workers that have connected, by Slurm id. Only Slurm can confirm that one is gone. A silent worker may be
 * disconnected but still running, so its job must not start again until then.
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

    /** Call this before asking the daemon, whose answer cannot include a worker that connected later. */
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

    /** Closes the connection, which tells a live worker to exit. */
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
