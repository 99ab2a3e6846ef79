package org.scmt.daemon.batch.jobs;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.Slurm;

/** A submitted job and its current state. */
public record BatchJob(int id, SubmissionInfo info, Work work, Run run) {
    /**
     * What the job is to do.
     *
     * @param framework the id of the framework whose task it is, or 0
     */
    public record Work(List<String> words, String directory, int retries, JobOptions options, int framework) {
        public Work(List<String> words, String directory, int retries, JobOptions options) {
            this(words, directory, retries, options, 0);
        }
    }

    /**
     * The latest attempt.
     *
     * @param slurmId 0 while Slurm does not have it
     * @param reason why it runs again or failed, or empty
     */
    public record Run(
            JobState state,
            long slurmId,
            int reruns,
            String nodes,
            @Nullable Instant started,
            @Nullable Instant ended,
            @Nullable Integer exit,
            String reason) {

        static Run waiting(int reruns, String reason) {
            return new Run(JobState.QUEUED, 0, reruns, "", null, null, null, reason);
        }
    }

    /** Whether the job is in SCMT's queue, and not yet in Slurm's. */
    public boolean waits() {
        return run.state() == JobState.QUEUED && run.slurmId() == 0;
    }

    /** Whether it waits again, after Slurm has had it. */
    public boolean wasSentBack() {
        return waits() && !run.reason().isEmpty();
    }

    /** Whether a framework started it. */
    public boolean isTask() {
        return work.framework() != 0;
    }

    /** What a task has of its node. */
    public Portion portion() {
        return Portion.of(work.options().resources());
    }

    public BatchJob handedOver(long slurmId) {
        return with(new Run(JobState.QUEUED, slurmId, run.reruns(), "", null, null, null, run.reason()));
    }

    public BatchJob waitingForBootOf(String nodes) {
        return with(new Run(JobState.QUEUED, run.slurmId(), run.reruns(), nodes, null, null, null, run.reason()));
    }

    /** Whether Slurm has chosen its nodes, and is switching them on. */
    boolean waitsForBoot() {
        return run.state() == JobState.QUEUED && !run.nodes().isEmpty();
    }

    public BatchJob runningOn(String nodes) {
        return with(
                new Run(JobState.RUNNING, run.slurmId(), run.reruns(), nodes, Instant.now(), null, null, run.reason()));
    }

    /** Requeues the job without using up a retry, because neither the job nor its node was at fault. */
    public BatchJob sentBack(String reason) {
        return isCancelling() ? this : with(Run.waiting(run.reruns(), reason));
    }

    /** For a job whose command has ended, though Slurm has no record of that. */
    BatchJob exited(int exit) {
        JobState state = exit == 0 ? JobState.DONE : JobState.FAILED;
        return with(new Run(state, run.slurmId(), run.reruns(), run.nodes(), run.started(), Instant.now(), exit, ""));
    }

    BatchJob lost(String how) {
        if (isCancelling()) {
            return over(JobState.CANCELLED, run.reason());
        }
        return run.reruns() < work.retries()
                ? with(Run.waiting(run.reruns() + 1, "It runs again, since " + how + "."))
                : over(JobState.FAILED, "It has no retry left, and " + how + ".");
    }

    public BatchJob over(JobState state, String reason) {
        return in(state, Instant.now(), reason);
    }

    /** The job ends at once only if Slurm does not have it. */
    BatchJob cancelled(String reason) {
        return waits() ? over(JobState.CANCELLED, reason) : in(JobState.CANCELLING, null, reason);
    }

    private BatchJob in(JobState state, @Nullable Instant ended, String reason) {
        return with(new Run(state, run.slurmId(), run.reruns(), run.nodes(), run.started(), ended, null, reason));
    }

    public boolean isCancelling() {
        return run.state() == JobState.CANCELLING;
    }

    BatchJob ended(JobState state, Slurm.Ending ending, @Nullable Integer exit, String reason) {
        Instant started = ending.nodes().isEmpty() ? null : ending.started();
        Instant ended = Objects.requireNonNullElseGet(ending.ended(), Instant::now);
        return with(new Run(state, run.slurmId(), run.reruns(), ending.nodes(), started, ended, exit, reason));
    }

    private BatchJob with(Run next) {
        return new BatchJob(id, info, work, next);
    }
}
