package org.scmt.daemon.dispatch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Jobs;
import org.scmt.daemon.jobs.State;

/** Follows the jobs that others were submitted --after. */
final class Prerequisites {
    private final Jobs jobs;

    /** How those that are waited for have ended, which spares the database a question in each look. */
    private final Map<Integer, State> ended = new ConcurrentHashMap<>();

    Prerequisites(Jobs jobs) {
        this.jobs = jobs;
    }

    /** Cancels each job that waits for one which will never be done. */
    void follow() {
        Set<Integer> wanted = new HashSet<>();
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        for (BatchJob job : jobs.open()) {
            for (int id : job.waits() ? job.work().options().after() : List.<Integer>of()) {
                wanted.add(id);
                State state = stateOf(id);
                if (state.isOver()) {
                    ended.put(id, state);
                }
                if (state.isOver() && state != State.DONE) {
                    changes.put(
                            job,
                            job.over(
                                    State.CANCELLED,
                                    "It was to run after job " + id + ", which "
                                            + (state == State.FAILED ? "failed." : "was cancelled.")));
                }
            }
        }
        ended.keySet().retainAll(wanted);
        jobs.change(changes);
    }

    List<Integer> unmet(BatchJob job) {
        return job.work().options().after().stream()
                .filter(id -> stateOf(id) != State.DONE)
                .toList();
    }

    /** One that is no longer kept was done, or this job would have been cancelled long ago. */
    private State stateOf(int id) {
        State known = ended.get(id);
        return known != null
                ? known
                : jobs.find(id).map(job -> job.run().state()).orElse(State.DONE);
    }
}
