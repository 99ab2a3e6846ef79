package org.scmt.daemon.base.common;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Lets stores wake the thread that acts on their changes, without depending on it. Signals are merged. */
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

    /** Records a change that frees no lane. It wakes no thread, as planning is costly, so it may be seen late. */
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
