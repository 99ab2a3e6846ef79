package org.scmt.daemon.base.common;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** Lets a test move every deadline's clock forward. */
public final class FakeClock {
    private static final AtomicLong SKIPPED = new AtomicLong();

    private FakeClock() {}

    public static void skip(Duration time) {
        SKIPPED.addAndGet(time.toNanos());
        Deadline.clock = () -> System.nanoTime() + SKIPPED.get();
    }
}
