package org.scmt.daemon.actions;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.api.JobCalls;
import org.scmt.api.JobInfo;
import org.scmt.api.Note;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.dispatch.Dispatcher;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.submission.NodeFolders;
import org.scmt.daemon.submission.Submission;
import org.scmt.daemon.users.Account;
import org.scmt.invoked.Refusal;

/** Submitting and cancelling jobs. */
public record JobActions(Work work, Intake intake, Dispatcher dispatcher, NodeFolders folders) {
    static final int MAX_RETRIES = 100;
    private static final int MAX_AFTER = 100;
    private static final int MAX_NODE_SET = 1000;
    private static final Duration GLANCE = Duration.ofMillis(150);

    /** Slurm kills a job ten seconds after it has asked it to end. */
    private static final Duration CANCELLING = Duration.ofSeconds(15);

    public void addTo(Router router) {
        router.add(JobCalls.SUBMIT, Role.USER, this::submit);
        router.add(JobCalls.CANCEL, Role.USER, this::cancel);
    }

    private void submit(JobCalls.Submit request, Call<JobInfo> call) {
        Account account = intake.account(call.caller(), request.user());
        Path from = Path.of(Intake.path(Objects.requireNonNullElse(request.directory(), account.home())));
        try {
            Submission submission = new Submission(request, account, from);
            Ticket ticket = intake.ticket(account, submission.queue(), submission.description(), submission.mail());
            BatchJob.Work job = submission.workIn(work.queues().termsOf(ticket.queue()));
            Intake.number("The number of retries", job.retries(), 0, MAX_RETRIES);
            requirePossible(job.options());
            folders.require(Path.of(Intake.path(job.directory())), account.name(), intake.nodes());
            call.send(new JobReport(work.outputs(), dispatcher.status())
                    .of(work.jobs().add(ticket, job, submission.environment()), call.caller()));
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
            State state = job(id).run().state();
            if (state.isOver() && state != State.DONE) {
                throw Refusal.badInput("Job " + id + " will never be done: it has ended as " + state.word()
                        + ". Leave it out of --after.");
            }
        }
        if (!options.on().isEmpty()) {
            intake.select(options.on());
        }
        dispatcher.requireRoomFor(options);
    }

    private void cancel(JobCalls.Cancel request, Call<Note> call) {
        List<Integer> ids = request.ids().stream().distinct().toList();
        ids.forEach(id -> Intake.requireOwner(call.caller(), job(id).ticket(), "Job " + id));
        Set<Integer> cancelled = work
                .jobs()
                .cancel(ids, "It was cancelled by " + call.caller().name() + ".")
                .stream()
                .map(BatchJob::id)
                .collect(Collectors.toSet());
        Deadline patience = Deadline.after(CANCELLING);
        for (int id : ids) {
            while (job(id).isCancelling()
                    && dispatcher.status().doubtAbout(job(id)).isEmpty()
                    && !patience.hasPassed()) {
                Timers.sleep(GLANCE);
            }
            BatchJob job = job(id);
            call.send(new Note("Job " + id
                    + (job.isCancelling()
                            ? " is ended as soon as its nodes answer. "
                                    + dispatcher.status().doubtAbout(job).orElse("See: scmt jobs " + id)
                            : cancelled.contains(id) && job.run().state() == State.CANCELLED
                                    ? " is cancelled."
                                    : " has ended already.")));
        }
    }

    private BatchJob job(int id) {
        return work.jobs().get(id);
    }
}
