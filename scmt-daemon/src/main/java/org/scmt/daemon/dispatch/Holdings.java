package org.scmt.daemon.dispatch;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.jobs.Ticket;

/** The cores that each user has in each queue at one moment, and whether the queue lets them have more. */
final class Holdings {
    record Holder(String queue, String user) {
        static Holder of(Ticket ticket) {
            return new Holder(ticket.queue(), ticket.user());
        }
    }

    private final Function<String, JobQueue> queues;
    private final Map<Holder, Integer> ofUsers = new HashMap<>();
    private final Map<String, Integer> ofQueues = new HashMap<>();

    Holdings(Function<String, JobQueue> queues) {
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

    boolean allowMore(Ticket ticket, int cores) {
        return queues.apply(ticket.queue()).limits().allowsCores(of(Holder.of(ticket)) + cores);
    }
}
