package org.scmt.daemon.batch.actions;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.api.base.Note;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.scheduler.Dispatcher;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.submission.NodeFolders;
import org.scmt.daemon.batch.submission.Submission;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.master.users.Account;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Submitting and cancelling jobs. */
public record JobActions(BatchStores batch, SubmissionValidator validator, Dispatcher dispatcher, NodeFolders folders) {
    public static final int MAX_RETRIES = 100;
    private static final int MAX_AFTER = 100;
    private static final int MAX_NODE_SET = 1000;
    private static final Duration POLL_PAUSE = Duration.ofMillis(150);

    /** Slurm sends SIGKILL ten seconds after it has asked a job to end. */
    private static final Duration CANCELLING = Duration.ofSeconds(15);

    public void addTo(Router router) {
        router.add(JobCalls.SUBMIT, Role.USER, this::submit);
        router.add(JobCalls.CANCEL, Role.USER, this::cancel);
    }

    private void submit(JobCalls.Submit request, Call<JobInfo> call) {
        Account account = validator.account(call.caller(), request.user());
        Path from = Path.of(SubmissionValidator.path(Objects.requireNonNullElse(request.directory(), account.home())));
        try {
            Submission submission = new Submission(request, account, from);
            SubmissionInfo info = submission.infoFor(account, validator);
            BatchJob.Work job = submission.workIn(batch.queues().termsOf(info.queue()));
            Bounds.check("The number of retries", job.retries(), 0, MAX_RETRIES);
            requirePossible(job.options());
            folders.require(Path.of(SubmissionValidator.path(job.directory())), account.name(), validator.nodes());
            call.send(new JobReport(batch.outputs(), dispatcher.status())
                    .of(batch.jobs().add(info, job, submission.environment()), call.caller()));
        } catch (IOException e) {
            throw Refusal.failed("Cannot look at the job's folder: " + e.getMessage());
        }
    }

    private void requirePossible(JobOptions options) {
        if (options.after().size() > MAX_AFTER || options.on().length() > MAX_NODE_SET) {
            throw Refusal.badInput("A job waits for at most " + MAX_AFTER + " others, and --on has at most "
                    + MAX_NODE_SET + " characters.");
        }
        for (int id : options.after()) {
            JobState state = job(id).run().state();
            if (state.isOver() && state != JobState.DONE) {
                throw Refusal.badInput("Job " + id + " will never be done: it has ended as " + state.word()
                        + ". Leave it out of --after.");
            }
        }
        if (!options.on().isEmpty()) {
            validator.select(options.on());
        }
        dispatcher.requireRoomFor(options);
    }

    private void cancel(JobCalls.Cancel request, Call<Note> call) {
        List<Integer> ids = request.ids().stream().distinct().toList();
        ids.forEach(id -> SubmissionValidator.requireOwner(call.caller(), job(id).info(), "Job " + id));
        List<BatchJob> changed =
                batch.jobs().cancel(ids, "It was cancelled by " + call.caller().name() + ".");
        Set<Integer> cancelled = changed.stream().map(BatchJob::id).collect(Collectors.toSet());
        QueueStatus status = dispatcher.status();
        Deadline waitLimit = Deadline.after(CANCELLING);
        for (int id : ids) {
            Poll.until(
                    POLL_PAUSE,
                    waitLimit,
                    () -> !job(id).isCancelling() || status.whyUnknown(job(id)).isPresent());
            BatchJob job = job(id);
            if (job.isCancelling()) {
                String why = status.whyUnknown(job).orElse("See: scmt jobs " + id);
                call.send(new Note("Job " + id + " is ended as soon as its nodes answer. " + why));
            } else {
                boolean byThisCall = cancelled.contains(id) && job.run().state() == JobState.CANCELLED;
                call.send(new Note("Job " + id + (byThisCall ? " is cancelled." : " has ended already.")));
            }
        }
    }

    private BatchJob job(int id) {
        return batch.jobs().get(id);
    }
}
