package org.scmt.sweep.run;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.scmt.api.batch.SweepCalls;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.Task;

/** Runs what is unfinished of one sweep. The caller's thread talks to the daemon, and others do the work. */
public final class Driver {
    public interface Daemon {
        /** Throws IOException while the daemon is unreachable. */
        SweepCalls.Orders report(SweepCalls.Report report) throws IOException;
    }

    /** The address is where workers reach this machine. */
    public record Assignment(int id, Path plan, SweepFolder folder, InetAddress address) {}

    private final int id;
    private final Sweep sweep;
    private final Journal journal;
    private final WorkerListener listener;
    private final JobPool jobPool;
    private final Nodes nodes = new Nodes();
    private final LiveWorkers workers = new LiveWorkers();
    private final CompletableFuture<Ending> ending = new CompletableFuture<>();
    private final Semaphore news = new Semaphore(0);

    private Driver(int id, Sweep sweep, Journal journal, WorkerListener listener) {
        this.id = id;
        this.sweep = sweep;
        this.journal = journal;
        this.listener = listener;
        this.jobPool = new JobPool(sweep.plan().jobs().count(), journal.passedJobs());
    }

    /** Returns when the sweep has ended. It calls started once it has made its first report. */
    public static void run(Assignment assignment, Daemon daemon, Runnable started)
            throws IOException, InterruptedException {
        SweepFolder folder = assignment.folder();
        Plan plan = folder.load(assignment.plan());
        try (Closeable lock = folder.lock();
                Journal journal = new Journal(folder.journal(), plan.jobs().count());
                WorkerListener listener = new WorkerListener(assignment.address())) {
            SweepFolder.delete(folder.results());
            SweepFolder.delete(folder.unfit());
            SweepFolder.delete(folder.scratch());
            Files.createDirectory(folder.scratch());
            Sweep sweep = new Sweep(plan, folder, new RootShell(plan.directory(), folder));
            new Driver(assignment.id(), sweep, journal, listener).drive(new DaemonReporter(daemon), started);
        }
    }

    private void drive(DaemonReporter reporter, Runnable started) throws IOException, InterruptedException {
        listener.open(
                worker -> guarded(() -> new WorkerSession(sweep, journal, jobPool, nodes, workers, worker).work()));
        if (!isPending(Task.ROOTSTART)) {
            jobPool.open();
        }
        try {
            exchangeWithDaemon(reporter);
            started.run();
            if (!ending.isDone()) {
                Threads.background(() -> guarded(this::lead)).start();
            }
            while (!awaitNews(ending)) {
                exchangeWithDaemon(reporter);
            }
        } finally {
            jobPool.abandon();
            workers.close();
            listener.close();
            sweep.rootShell().stop();
        }
        // On a board, writing a million rows takes longer than the daemon's timeout for a report.
        CompletableFuture<Ending> written =
                ending.thenApplyAsync(this::writeResults).whenComplete((end, fault) -> news.release());
        while (!awaitNews(written)) {
            reporter.send(report("running", null));
        }
        Ending end = written.join();
        reporter.sendLast(report(end.state(), end.error()));
    }

    /** Waits for news or for the next report. Returns whether the future has completed. */
    private boolean awaitNews(CompletableFuture<Ending> awaited) throws InterruptedException {
        news.tryAcquire(DaemonReporter.INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
        return awaited.isDone();
    }

    private void lead() throws IOException, InterruptedException {
        if (isPending(Task.ROOTSTART)) {
            if (!passesOnRoot(Task.ROOTSTART)) {
                return;
            }
            jobPool.open();
            news.release();
        }
        if (jobPool.awaitEnd() && (!isPending(Task.ROOTFINISH) || passesOnRoot(Task.ROOTFINISH))) {
            end(Ending.afterLastJob(jobPool.counts().failed()));
        }
    }

    private boolean isPending(Task task) {
        return !sweep.plan().steps(task).isEmpty() && !journal.hasPassed(task);
    }

    private boolean passesOnRoot(Task task) throws IOException {
        Optional<Failure> failure = new TaskRun(sweep, sweep.plan().scope(task, 0, List.of()), null).perform(task);
        if (failure.isPresent()) {
            Path log = sweep.folder().rootLog();
            end(Ending.failed(id, "In " + task + ", " + failure.get().headline() + ". Its output is in " + log));
        } else if (!ending.isDone()) {
            journal.add(task);
        }
        return !ending.isDone();
    }

    private void exchangeWithDaemon(DaemonReporter reporter) {
        Set<Long> asked = workers.ids();
        reporter.send(report("running", null)).ifPresent(orders -> applyOrders(orders, asked));
    }

    private void applyOrders(SweepCalls.Orders orders, Set<Long> asked) {
        nodes.applyOrders(orders);
        if (orders.workers() != null) {
            workers.removeEnded(asked, orders.workers());
        }
        if (orders.cancel()) {
            end(nodes.whyNoneIsFit()
                    .map(why -> "No node can run this sweep. " + why + ". See "
                            + sweep.folder().unfit())
                    .map(reason -> Ending.failed(id, reason))
                    .orElse(Ending.CANCELLED));
        }
    }

    private Ending writeResults(Ending end) {
        try {
            ResultsCsv.write(sweep.folder(), sweep.plan().jobs(), journal);
        } catch (IOException e) {
            return Ending.failed(id, "Cannot write " + sweep.folder().results() + ": " + e.getMessage());
        }
        // The folder stays if an interrupted command still has a file in it.
        sweep.folder().scratch().toFile().delete();
        return end;
    }

    private interface Work {
        void run() throws IOException, InterruptedException;
    }

    /** Ends the sweep on an exception, because a thread that died unnoticed would leave it waiting for ever. */
    private void guarded(Work work) {
        try {
            work.run();
        } catch (WorkerLost e) {
            news.release();
        } catch (IOException | InterruptedException | RuntimeException e) {
            end(Ending.failed(id, "The driver cannot go on: " + e));
        }
    }

    /** The first ending counts. */
    private void end(Ending how) {
        ending.complete(how);
        news.release();
    }

    private SweepCalls.Report report(String state, @Nullable String error) {
        JobPool.Counts now = jobPool.counts();
        return new SweepCalls.Report(
                id,
                listener.port(),
                listener.secret(),
                now.waiting(),
                now.running(),
                now.done(),
                now.failed(),
                nodes.unfit(),
                state,
                error);
    }
}
