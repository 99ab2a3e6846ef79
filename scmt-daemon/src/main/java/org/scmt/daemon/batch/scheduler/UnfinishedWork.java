package org.scmt.daemon.batch.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.scmt.api.base.Text;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.Sweep;

/** The jobs and sweeps that would be cancelled if Slurm were uninstalled. */
public record UnfinishedWork(BatchStores batch, QueueStatus status) {
    /** A phrase for each user's jobs, and for each sweep. */
    public List<String> describe() {
        Map<String, Integer> jobs = new TreeMap<>();
        batch.jobs().open().forEach(job -> jobs.merge(job.info().user(), 1, Integer::sum));
        status.plainJobs().forEach(job -> jobs.merge(job.user(), 1, Integer::sum));
        List<String> phrases = new ArrayList<>();
        jobs.forEach((user, count) -> phrases.add(Text.count(count, "job") + " of " + user));
        for (Sweep sweep : batch.sweeps().all()) {
            if (batch.sweeps().isLive(sweep)) {
                phrases.add("sweep " + sweep.id() + " of " + sweep.info().user());
            }
        }
        return phrases;
    }
}
