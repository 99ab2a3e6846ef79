package org.scmt.daemon.master;

import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** How stores wake the thread that acts on them, without knowing of it. Many signals come as one. */
public final class Changes implements Runnable {
    private final AtomicBoolean unseen = new AtomicBoolean(true);
    private final AtomicBoolean progressed = new AtomicBoolean();
    private final Semaphore bell = new Semaphore(0);

    @Override
    public void run() {
        if (!unseen.getAndSet(true)) {
            bell.release();
        }
    }

    /** For a change that frees no lane. Whoever looks next sees it, and nobody is woken. */
    void noteProgress() {
        progressed.set(true);
    }

    /** Returns whether there was a signal since the last call. */
    public boolean take() {
        bell.drainPermits();
        boolean signalled = unseen.getAndSet(false);
        return progressed.getAndSet(false) || signalled;
    }

    public void await(Duration limit) throws InterruptedException {
        if (!unseen.get()) {
            boolean unused = bell.tryAcquire(limit.toNanos(), TimeUnit.NANOSECONDS);
        }
    }
}
