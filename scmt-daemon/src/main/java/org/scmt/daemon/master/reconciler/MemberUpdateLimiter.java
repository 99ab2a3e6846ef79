package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.steps.Trigger;

/** Rate-limits member-list updates while boards join, more so in a large cluster. Otherwise N joins cost N² steps. */
final class MemberUpdateLimiter {
    private static final Duration FOR_EACH_NODE = Duration.ofMillis(125);

    private final Map<StepGroup.Key, Deadline> paused = new HashMap<>();

    void begin(StepGroup group, int nodes) {
        if (group.trigger() == Trigger.DEVICE_MEMBERS) {
            paused.put(group.key(), Deadline.after(FOR_EACH_NODE.multipliedBy(nodes)));
        }
    }

    boolean holds(StepGroup group) {
        return paused.containsKey(group.key());
    }

    /** Removes the expired delays. Returns whether there were any. */
    boolean endThoseOver() {
        return paused.values().removeIf(Deadline::hasPassed);
    }

    void endAll() {
        paused.clear();
    }
}
