package org.scmt.daemon.base.common;

import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Times a polling loop: {@code for (Poll poll = Poll.every(pause, wanted); poll.next(); )}. */
public final class Poll {
    private final Duration pause;
    private final BooleanSupplier wanted;
    private boolean due = true;

    private Poll(Duration pause, BooleanSupplier wanted) {
        this.pause = pause;
        this.wanted = wanted;
    }

    public static Poll every(Duration pause, BooleanSupplier wanted) {
        return new Poll(pause, wanted);
    }

    /** Returns whether the condition held before the deadline. */
    public static boolean until(Duration pause, Deadline deadline, BooleanSupplier condition) {
        for (Poll poll = every(pause, () -> true); poll.next() && !condition.getAsBoolean(); ) {
            if (deadline.hasPassed()) {
                return false;
            }
        }
        return true;
    }

    /** Sleeps before every round but the first. Returns whether the loop should continue. */
    public boolean next() {
        Timers.sleep(due ? Duration.ZERO : pause);
        due = false;
        return wanted.getAsBoolean();
    }

    /** Starts the next round without sleeping, because this round left work undone. */
    public void skipPause() {
        due = true;
    }
}
