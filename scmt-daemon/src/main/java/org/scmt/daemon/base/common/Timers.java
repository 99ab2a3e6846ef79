package org.scmt.daemon.base.common;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs delayed and periodic tasks on one thread. If a task throws, that is logged, and it still repeats. */
@SuppressWarnings("FutureReturnValueIgnored") // The tasks log their own failures.
public final class Timers implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Timers.class);

    private final ScheduledThreadPoolExecutor thread;

    public Timers(String name) {
        thread = new ScheduledThreadPoolExecutor(1, threads(name), new ThreadPoolExecutor.DiscardPolicy());
        thread.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    }

    public static ThreadFactory threads(String name) {
        return new DefaultThreadFactory(name, true);
    }

    /** Returns a pool of at most that many threads, which end when idle. Further tasks are queued. */
    public static ExecutorService pool(String name, int size) {
        ThreadPoolExecutor pool = new ThreadPoolExecutor(
                size,
                size,
                10,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                threads(name),
                new ThreadPoolExecutor.DiscardPolicy());
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }

    /** Returns an unbounded pool with a thread for each task. The caller must limit the number of tasks. */
    public static ExecutorService elastic(String name) {
        return new ThreadPoolExecutor(
                0,
                Integer.MAX_VALUE,
                10,
                TimeUnit.SECONDS,
                new SynchronousQueue<>(),
                threads(name),
                new ThreadPoolExecutor.DiscardPolicy());
    }

    /** Waits for all results. For work that mostly waits, such as asking each host. */
    public static <T, R> List<R> inParallel(Collection<T> items, Function<T, R> work) {
        ExecutorService threads = pool("ask", 64);
        try {
            return items.stream()
                    .map(item -> CompletableFuture.supplyAsync(() -> work.apply(item), threads))
                    .toList()
                    .stream()
                    .map(CompletableFuture::join)
                    .toList();
        } finally {
            threads.shutdown();
        }
    }

    public void after(Duration delay, Runnable job) {
        thread.schedule(logged(job), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    public void every(Duration pause, Runnable job) {
        thread.scheduleWithFixedDelay(logged(job), pause.toNanos(), pause.toNanos(), TimeUnit.NANOSECONDS);
    }

    public static void sleep(Duration time) {
        Deadline end = Deadline.after(time);
        while (!end.hasPassed()) {
            LockSupport.parkNanos(end.remaining().toNanos());
        }
    }

    private static Runnable logged(Runnable job) {
        return () -> {
            try {
                job.run();
            } catch (RuntimeException e) {
                LOG.error("A timed job failed", e);
            }
        };
    }

    /** Never interrupts a thread, because an interrupt during I/O would close H2's file. */
    @Override
    public void close() {
        thread.shutdown();
    }
}
