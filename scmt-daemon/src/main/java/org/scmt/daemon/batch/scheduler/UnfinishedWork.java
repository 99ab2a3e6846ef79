package org.scmt.daemon.batch.scheduler;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.batch.jobs.BatchStores;

/** The jobs and sweeps that would be cancelled if Slurm were uninstalled. */
public record UnfinishedWork(BatchStores batch, QueueStatus status) {
    /** A phrase for each user's jobs, and for each sweep. */
    public List<String> describe() {
        Map<String, Long> jobs = Stream.concat(
                        batch.jobs().open().stream().map(job -> job.info().user()),
                        status.plainJobs().map(JobCalls.PlainJob::user))
                .collect(Collectors.groupingBy(user -> user, TreeMap::new, Collectors.counting()));
        return Stream.concat(
                        jobs.entrySet().stream().map(own -> Text.count(own.getValue(), "job") + " of " + own.getKey()),
                        batch.sweeps().all().stream()
                                .filter(batch.sweeps()::isLive)
                                .map(sweep -> "sweep " + sweep.id() + " of "
                                        + sweep.info().user()))
                .toList();
    }
}
