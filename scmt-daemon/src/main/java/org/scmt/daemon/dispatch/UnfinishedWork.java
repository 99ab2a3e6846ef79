package org.scmt.daemon.dispatch;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.JobCalls;
import org.scmt.api.Text;
import org.scmt.daemon.jobs.Work;

/** What would be cancelled if Slurm were taken away. */
public record UnfinishedWork(Work work, WorkStatus status) {
    /** A phrase for each user's jobs, and for each sweep. */
    public List<String> describe() {
        Map<String, Long> jobs = Stream.concat(
                        work.jobs().open().stream().map(job -> job.ticket().user()),
                        status.plainJobs().map(JobCalls.PlainJob::user))
                .collect(Collectors.groupingBy(user -> user, TreeMap::new, Collectors.counting()));
        return Stream.concat(
                        jobs.entrySet().stream().map(own -> Text.count(own.getValue(), "job") + " of " + own.getKey()),
                        work.sweeps().all().stream()
                                .filter(work.sweeps()::isLive)
                                .map(sweep -> "sweep " + sweep.id() + " of "
                                        + sweep.ticket().user()))
                .toList();
    }
}
