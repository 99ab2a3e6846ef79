package org.scmt.daemon.base.common;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** How stores wake the thread that acts on them, without knowing of it. Many signals come as one. */
public final class ChangeSignal implements Runnable {
    private static final Duration BETWEEN_PROGRESS = Duration.ofMillis(250);

    private final AtomicBoolean unseen = new AtomicBoolean(true);
    private final AtomicBoolean progressed = new AtomicBoolean();
    private final Semaphore wakeUps = new Semaphore(0);
    private volatile Deadline progressDue = Deadline.now();

    @Override
    public void run() {
        if (!unseen.getAndSet(true)) {
            wakeUps.release();
        }
    }

    /** For a change that frees no lane. Nobody is woken, and as each look costs a plan, it may be seen a little late. */
    public void noteProgress() {
        progressed.set(true);
    }

    public boolean isPending() {
        return unseen.get();
    }

    /** Returns whether there was a signal since the last call. */
    public boolean take() {
        wakeUps.drainPermits();
        if (!unseen.getAndSet(false) && !(progressed.get() && progressDue.hasPassed())) {
            return false;
        }
        progressed.set(false);
        progressDue = Deadline.after(BETWEEN_PROGRESS);
        return true;
    }

    public void await(Duration limit) throws InterruptedException {
        if (!unseen.get()) {
            boolean unused = wakeUps.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
        }
    }
}
