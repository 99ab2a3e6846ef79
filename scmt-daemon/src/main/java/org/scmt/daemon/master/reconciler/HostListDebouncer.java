package org.scmt.daemon.master.reconciler;

import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.master.planner.HostLists;

/** Holds a new roster back while boards are still joining, so that thirty of them cost a few rewrites. */
final class HostListDebouncer {
    private static final Duration LONGEST_HOLD = Duration.ofSeconds(4);

    private @Nullable HostLists published;
    private @Nullable Deadline holdUntil;

    /** Returns the roster to plan with. A loss is never held back: work must stop going to that node. */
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
