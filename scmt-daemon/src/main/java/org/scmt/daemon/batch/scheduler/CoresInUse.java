package org.scmt.daemon.batch.scheduler;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SubmissionInfo;

/** The cores that each user has in each queue at one moment, and whether the queue lets them have more. */
final class CoresInUse {
    record Holder(String queue, String user) {
        static Holder of(SubmissionInfo info) {
            return new Holder(info.queue(), info.user());
        }
    }

    private final Function<String, JobQueue> queues;
    private final Map<Holder, Integer> ofUsers = new HashMap<>();
    private final Map<String, Integer> ofQueues = new HashMap<>();

    CoresInUse(Function<String, JobQueue> queues) {
        this.queues = queues;
    }

    void add(Holder holder, int cores) {
        ofUsers.merge(holder, cores, Integer::sum);
        ofQueues.merge(holder.queue(), cores, Integer::sum);
    }

    int of(Holder holder) {
        return ofUsers.getOrDefault(holder, 0);
    }

    int ofQueue(String queue) {
        return ofQueues.getOrDefault(queue, 0);
    }

    boolean allowMore(SubmissionInfo info, int cores) {
        return queues.apply(info.queue()).limits().allowsCores(of(Holder.of(info)) + cores);
    }
}
