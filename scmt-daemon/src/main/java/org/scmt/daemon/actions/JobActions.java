package org.scmt.daemon.actions;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Actions;
import org.scmt.api.JobCalls;
import org.scmt.api.JobInfo;
import org.scmt.api.Note;
import org.scmt.api.ShellWords;
import org.scmt.api.Text;
import org.scmt.api.UserName;
import org.scmt.daemon.access.Caller;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.dispatch.Dispatcher;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.Queues;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.submission.NodeFolders;
import org.scmt.daemon.submission.Submission;
import org.scmt.daemon.users.Account;
import org.scmt.invoked.Refusal;

/** Submitting, listing and cancelling jobs, and reading their output. */
public record JobActions(Work work, Intake intake, Dispatcher dispatcher, NodeFolders folders) {
    static final int MAX_RETRIES = 100;
    private static final int MAX_AFTER = 100;
    private static final int MAX_NODE_SET = 1000;
    private static final int SHOWN_OF_COMMAND = 500;
    private static final int PIECE = 64 * 1024;
    private static final Duration GLANCE = Duration.ofMillis(150);

    /** Slurm kills a job ten seconds after it has asked it to end. */
    private static final Duration CANCELLING = Duration.ofSeconds(15);

    public void addTo(Router router) {
        router.add(JobCalls.SUBMIT, Role.USER, this::submit);
        router.add(JobCalls.JOBS, Role.VIEWER, this::list);
        router.add(
                JobCalls.PLAIN_JOBS,
                Role.VIEWER,
                (request, call) -> dispatcher.status().plainJobs().forEach(call::send));
        router.add(JobCalls.CANCEL, Role.USER, this::cancel);
        router.add(JobCalls.OUTPUT, Role.USER, this::output);
        router.add(JobCalls.TAIL, Role.USER, this::tail);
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
            call.send(describe(work.jobs().add(ticket, job, submission.environment()), call.caller()));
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

    private void list(JobCalls.Filter filter, Call<JobInfo> call) {
        String user = filter.user() == null ? "" : UserName.parse(filter.user());
        String queue = filter.queue() == null ? "" : Queues.nameOf(filter.queue());
        Predicate<BatchJob> chosen =
                job -> (user.isEmpty() || user.equals(job.ticket().user()))
                        && (queue.isEmpty() || queue.equals(job.ticket().queue()));
        Stream<BatchJob> jobs;
        if (!filter.ids().isEmpty()) {
            // Each is read twice, so that a wrong id is refused before any answer, and no long list lies in memory.
            filter.ids().forEach(this::job);
            jobs = filter.ids().stream().distinct().map(this::job);
        } else if (filter.last() > 0) {
            jobs = Stream.of(
                    work.jobs().open().stream()
                            .filter(chosen)
                            .filter(BatchJob::waits)
                            .limit(filter.last()),
                    work.jobs().open().stream().filter(job -> !job.waits()),
                    work.jobs().lastEnded(Math.min(filter.last(), 1000), user, queue).stream())
                    .flatMap(some -> some)
                    .collect(Collectors.toMap(BatchJob::id, job -> job, (earlier, later) -> later, TreeMap::new))
                    .values()
                    .stream();
        } else {
            jobs = Stream.iterate(
                            work.jobs().after(0),
                            page -> !page.isEmpty(),
                            page -> work.jobs().after(page.get(page.size() - 1).id()))
                    .flatMap(List::stream);
        }
        jobs.filter(chosen).forEach(job -> call.send(describe(job, call.caller())));
    }

    private void cancel(JobCalls.Cancel request, Call<Note> call) {
        List<Integer> ids = request.ids().stream().distinct().toList();
        ids.forEach(id -> requireOwn(id, call));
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

    private void output(JobCalls.Output request, Call<Actions.Piece> call) {
        requireOwn(request.id(), call);
        for (long offset = 0; call.isOpen(); ) {
            State state = job(request.id()).run().state();
            byte[] bytes = work.outputs().read(request.id(), offset, PIECE);
            offset += bytes.length;
            boolean last = bytes.length < PIECE && (state.isOver() || !request.follow());
            if (bytes.length > 0) {
                call.send(new Actions.Piece(Base64.getEncoder().encodeToString(bytes)));
            }
            if (last) {
                return;
            }
            Timers.sleep(bytes.length < PIECE ? GLANCE : Duration.ZERO);
        }
    }

    private void tail(JobCalls.Which which, Call<Note> call) {
        requireOwn(which.id(), call);
        byte[] bytes = work.outputs().last(which.id(), PIECE);
        call.send(new Note(Text.printable(new String(bytes, UTF_8))));
    }

    private void requireOwn(int id, Call<?> call) {
        Intake.requireOwner(call.caller(), job(id).ticket(), "Job " + id);
    }

    private BatchJob job(int id) {
        return work.jobs().find(id).orElseThrow(() -> Refusal.badInput("There is no job " + id + ". See: scmt jobs"));
    }

    private JobInfo describe(BatchJob job, Caller caller) {
        Ticket ticket = job.ticket();
        BatchJob.Run run = job.run();
        JobOptions options = job.work().options();
        Optional<String> doubt = dispatcher.status().doubtAbout(job);
        return new JobInfo(
                job.id(),
                ticket.queue(),
                ticket.user(),
                doubt.isPresent() && !job.isCancelling()
                        ? JobInfo.UNKNOWN
                        : run.state().word(),
                run.exit(),
                options.shape().tasks(),
                ticket.description(),
                Intake.mayTouch(caller, ticket) ? Text.line(asTyped(job.work().words()), SHOWN_OF_COMMAND) : null,
                job.work().directory(),
                work.outputs().of(job.id()).toString(),
                StringUtils.defaultIfEmpty(run.nodes(), null),
                run.slurmId() == 0 ? null : run.slurmId(),
                run.reruns(),
                ticket.submitted().truncatedTo(ChronoUnit.MILLIS).toString(),
                iso(run.started()),
                iso(run.ended()),
                StringUtils.stripToNull(run.reason() + " "
                        + doubt.orElseGet(() -> run.state() == State.QUEUED
                                ? dispatcher.status().whyWaits(job)
                                : "")),
                options.shape().cores(),
                options.seconds());
    }

    private static @Nullable String iso(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String asTyped(List<String> words) {
        return words.stream()
                .map(word ->
                        words.size() == 1 || word.matches("[\\w./=:,+@%-]+") ? word : ShellWords.quote(List.of(word)))
                .collect(joining(" "));
    }
}
