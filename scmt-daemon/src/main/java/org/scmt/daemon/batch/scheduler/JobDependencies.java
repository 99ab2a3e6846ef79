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

/** Follows the jobs that others were submitted --after. */
final class JobDependencies {
    private final Jobs jobs;

    /** How those that are waited for have ended, which spares the database a question in each look. */
    private final Map<Integer, JobState> ended = new ConcurrentHashMap<>();

    JobDependencies(Jobs jobs) {
        this.jobs = jobs;
    }

    /** Cancels each job that waits for one which will never be done. */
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
                    changes.put(
                            job,
                            job.over(
                                    JobState.CANCELLED,
                                    "It was to run after job " + id + ", which "
                                            + (state == JobState.FAILED ? "failed." : "was cancelled.")));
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

    /** One that is no longer kept was done, or this job would have been cancelled long ago. */
    private JobState stateOf(int id) {
        JobState known = ended.get(id);
        return known != null
                ? known
                : jobs.find(id).map(job -> job.run().state()).orElse(JobState.DONE);
    }
}
