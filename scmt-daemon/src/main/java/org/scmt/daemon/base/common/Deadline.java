package org.scmt.daemon.base.common;

import java.time.Duration;
import java.util.function.LongSupplier;

/** A time on the monotonic clock. The wall clock can jump on a master that has no clock battery. */
public record Deadline(long nanos) {
    /** Tests replace it. */
    static volatile LongSupplier clock = System::nanoTime;

    public static Deadline after(Duration time) {
        return new Deadline(clock.getAsLong() + time.toNanos());
    }

    public static Deadline now() {
        return after(Duration.ZERO);
    }

    /** Exponential backoff: the first wait, doubled for each further failure, up to a limit. */
    public static Deadline backOff(int failures, Duration first, Duration longest) {
        Duration wait = first.multipliedBy(1L << Math.min(Math.max(failures - 1, 0), 20));
        return after(wait.compareTo(longest) < 0 ? wait : longest);
    }

    public boolean hasPassed() {
        return clock.getAsLong() - nanos >= 0;
    }

    public Duration sincePassed() {
        return Duration.ofNanos(Math.max(0, clock.getAsLong() - nanos));
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, nanos - clock.getAsLong()));
    }
}
