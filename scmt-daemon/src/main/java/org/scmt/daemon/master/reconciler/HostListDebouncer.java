package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.master.planner.HostLists;

/** Delays new host lists while boards are still joining, so that thirty boards cause only a few rewrites. */
final class HostListDebouncer {
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(4);

    private @Nullable HostLists published;
    private @Nullable Deadline holdUntil;

    /** Returns the lists to plan with. A lost member is never delayed, because work must stop going to that node. */
    HostLists publish(HostLists current, boolean moreIsComing) {
        if (published != null && moreIsComing && !published.equals(current) && !published.losesMemberIn(current)) {
            holdUntil = holdUntil == null ? Deadline.after(LONGEST_HOLD) : holdUntil;
            if (!holdUntil.hasPassed()) {
                return published;
            }
        }
        holdUntil = null;
        published = current;
        return current;
    }

    boolean isHolding() {
        return holdUntil != null;
    }
}
