package org.scmt.daemon.master;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.steps.Trigger;

/** While boards join, a member hears of the list less often the longer it is. Otherwise N boards would cost N² steps. */
final class Rests {
    private static final Duration FOR_EACH_NODE = Duration.ofMillis(125);

    private final Map<Job.Key, Deadline> resting = new HashMap<>();

    void begin(Job job, int nodes) {
        if (job.trigger() == Trigger.DEVICE_MEMBERS) {
            resting.put(job.key(), Deadline.after(FOR_EACH_NODE.multipliedBy(nodes)));
        }
    }

    boolean holds(Job job) {
        return resting.containsKey(job.key());
    }

    /** Returns whether there were any. */
    boolean endThoseOver() {
        return resting.values().removeIf(Deadline::hasPassed);
    }

    void endAll() {
        resting.clear();
    }
}
