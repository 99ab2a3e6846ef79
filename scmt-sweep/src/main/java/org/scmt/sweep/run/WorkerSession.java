package org.scmt.sweep.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Durations;
import org.scmt.api.batch.SweepCalls;
import org.scmt.sweep.plan.Dialect;
import org.scmt.sweep.plan.Plan;
import org.scmt.sweep.plan.Task;

/** One worker's session with the driver: it prepares the node, and runs jobs until the worker is dismissed. */
record WorkerSession(Sweep sweep, Journal journal, JobPool jobPool, Nodes nodes, LiveWorkers workers, Worker worker) {
    /** While other work waits, a worker keeps its core this long, so that starting it is worth the cost. */
    private static final Duration TURN = Duration.ofSeconds(3);

    /** Throws only if the sweep's own folder cannot be written. */
    void work() throws IOException, InterruptedException {
        long began = System.nanoTime();

        try {
            if (jobPool.counts().waiting() > 0 && nodes.mayWork(worker.node()) && prepare()) {
                do {
                    OptionalInt job = nodes.mayWork(worker.node()) ? jobPool.take() : OptionalInt.empty();
                    if (job.isEmpty()) {
                        return;
                    }
                    run(job.getAsInt());
                } while (mayGoOnAfter(Duration.ofNanos(System.nanoTime() - began)));
            }
        } catch (StepFailed e) {
            String reason = "it has no directory to work in: " + e.getMessage();
            markNodeUnfit(reason, reason, null);
        }
    }

    private boolean mayGoOnAfter(Duration time) {
        return (!nodes.areContended() || time.compareTo(TURN) < 0)
                && (nodes.timeLimit().isZero() || time.plus(TURN).compareTo(SweepCalls.LIMITED_SESSION) < 0);
    }

    private boolean prepare() throws StepFailed, IOException {
        workers.add(worker.slurmId(), worker);
        nodes.see(worker.node());
        worker.ask("settle");
        if (sweep.plan().steps(Task.NODESTART).isEmpty()) {
            return true;
        }
        // nodestart may be pending because it has just failed for the worker that held the lock.
        if (worker.ask("claim").equals("owed") && !(nodes.mayWork(worker.node()) && startNode())) {
            return false;
        }
        if (sweep.plan().dialect() == Dialect.CLASSIC) {
            worker.tell("inherit");
        }
        return true;
    }

    private boolean startNode() throws StepFailed, IOException {
        try {
            Optional<Failure> failure = enter(Task.NODESTART, 0).perform(Task.NODESTART);
            if (failure.isPresent()) {
                markNodeUnfit(
                        "in nodestart, " + failure.get().summary(),
                        failure.get().report(),
                        worker);
            } else {
                worker.ask("release");
            }
            return failure.isEmpty();
        } catch (WorkerLost e) {
            if (!nodes.mayStartAgain(worker.node())) {
                markNodeUnfit("in nodestart, " + lossOf(e), lossOf(e), null);
            }
            throw e;
        }
    }

    private static String lossOf(WorkerLost last) {
        return "its worker was lost " + (JobPool.RERUNS + 1)
                + " times, as when a job takes more than its core's share of the memory. The last cause: "
                + last.getMessage();
    }

    private TaskRun enter(Task task, int job) throws StepFailed {
        Plan.Scope scope = sweep.plan().scope(task, job, worker.uname());
        worker.enter(task, sweep.plan().dialect(), scope.environment());
        return new TaskRun(sweep, scope, worker);
    }

    private void run(int job) throws StepFailed, IOException, InterruptedException {
        long began = System.nanoTime();
        Path remains = sweep.folder().failed().resolve(Integer.toString(job));
        String title = "Job " + job + " on " + worker.node() + ": ";
        try {
            Optional<Failure> failure = enter(Task.MAIN, job).perform(Task.MAIN);
            Journal.Entry entry = entry(failure.isEmpty(), began);
            if (jobPool.isAbandoned()) {
                // The job's commands on root may have been interrupted.
                return;
            }
            if (failure.isPresent()) {
                FailureFiles.keep(remains, title + failure.get().report(), worker);
            } else if (Files.exists(remains)) {
                SweepFolder.delete(remains);
            }
            finish(job, entry);
        } catch (StepFailed e) {
            jobPool.giveBack(job);
            throw e;
        } catch (WorkerLost e) {
            // A worker that Slurm ends closes its connection. A dead node sends nothing, however long it takes.
            boolean hungUp = workers.has(worker);
            long ran = System.nanoTime() - began;
            workers.awaitEnd(worker);
            Duration limit = nodes.timeLimit();
            if (!jobPool.isAbandoned() && !limit.isZero() && ran >= limit.toNanos() && hungUp) {
                FailureFiles.keep(
                        remains,
                        title + "it reached its queue's time limit of " + Durations.exactly(limit.toSeconds()),
                        null);
                finish(job, entry(false, began));
            } else if (jobPool.mayRunAgain(job)) {
                jobPool.giveBack(job);
            } else {
                FailureFiles.keep(remains, title + lossOf(e), null);
                finish(job, entry(false, began));
            }
            throw e;
        }
    }

    private Journal.Entry entry(boolean passed, long began) {
        return new Journal.Entry(passed, worker.node(), TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began));
    }

    private void finish(int job, Journal.Entry entry) throws IOException {
        journal.add(job, entry);
        jobPool.finish(job, entry.passed());
    }

    /** Saves the failure files first, because the daemon may end the sweep as soon as it is told. */
    private void markNodeUnfit(String reason, String note, @Nullable Worker witness) throws IOException {
        synchronized (nodes) {
            if (!nodes.unfit().contains(worker.node())) {
                FailureFiles.keep(sweep.folder().unfit().resolve(worker.node()), worker.node() + ": " + note, witness);
                nodes.markUnfit(worker.node(), reason);
            }
        }
    }
}
