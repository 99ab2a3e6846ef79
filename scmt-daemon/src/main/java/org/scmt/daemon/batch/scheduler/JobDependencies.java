package org.scmt.daemon.batch.scheduler;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Jobs;

/** Tracks the dependencies of jobs that were submitted with --after. */
final class JobDependencies {
    private final Jobs jobs;

    /** Caches the final states of dependencies, which saves a database query in each poll. */
    private final Map<Integer, JobState> ended = new ConcurrentHashMap<>();

    JobDependencies(Jobs jobs) {
        this.jobs = jobs;
    }

    /** Cancels each job whose dependency will never be done. */
    void follow() {
        Set<Integer> wanted = new HashSet<>();
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        for (BatchJob job : jobs.open()) {
            for (int id : job.waits() ? job.work().options().after() : List.<Integer>of()) {
                wanted.add(id);
                JobState state = stateOf(id);
                if (state.isOver()) {
                    ended.put(id, state);
                }
                if (state.isOver() && state != JobState.DONE) {
                    String fate = state == JobState.FAILED ? "failed." : "was cancelled.";
                    changes.put(job, job.over(JobState.CANCELLED, "It was to run after job " + id + ", which " + fate));
                }
            }
        }
        ended.keySet().retainAll(wanted);
        jobs.change(changes);
    }

    List<Integer> unmet(BatchJob job) {
        return job.work().options().after().stream()
                .filter(id -> stateOf(id) != JobState.DONE)
                .toList();
    }

    /** A dependency that is no longer stored was done, or the waiting job would have been cancelled long ago. */
    private JobState stateOf(int id) {
        JobState known = ended.get(id);
        return known != null
                ? known
                : jobs.find(id).map(job -> job.run().state()).orElse(JobState.DONE);
    }
}
