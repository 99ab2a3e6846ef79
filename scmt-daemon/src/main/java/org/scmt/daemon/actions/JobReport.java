package org.scmt.daemon.actions;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.JobInfo;
import org.scmt.api.ShellWords;
import org.scmt.api.Text;
import org.scmt.daemon.access.Caller;
import org.scmt.daemon.dispatch.WorkStatus;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.Outputs;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;

/** Says how a job stands, as far as a caller may know. */
record JobReport(Outputs outputs, WorkStatus status) {
    JobInfo of(BatchJob job, Caller caller) {
        Ticket ticket = job.ticket();
        BatchJob.Run run = job.run();
        JobOptions options = job.work().options();
        Optional<String> doubt = status.doubtAbout(job);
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
                command(job, caller),
                job.work().directory(),
                outputs.of(job.id()).toString(),
                StringUtils.defaultIfEmpty(run.nodes(), null),
                run.slurmId() == 0 ? null : run.slurmId(),
                run.reruns(),
                ticket.submitted().truncatedTo(ChronoUnit.MILLIS).toString(),
                iso(run.started()),
                iso(run.ended()),
                StringUtils.stripToNull(run.reason() + " "
                        + doubt.orElseGet(() -> run.state() == State.QUEUED ? status.whyWaits(job) : "")),
                options.shape().cores(),
                options.seconds());
    }

    static String searchedText(BatchJob job, Caller caller) {
        Ticket ticket = job.ticket();
        return Search.text(
                job.id(),
                ticket.user(),
                ticket.queue(),
                job.run().state().word(),
                job.run().nodes(),
                ticket.description(),
                command(job, caller));
    }

    private static @Nullable String command(BatchJob job, Caller caller) {
        List<String> words = job.work().words();
        return Intake.mayTouch(caller, job.ticket())
                ? Text.printable(words.stream()
                        .map(word -> words.size() == 1 || word.matches("[\\w./=:,+@%-]+")
                                ? word
                                : ShellWords.quote(List.of(word)))
                        .collect(joining(" ")))
                : null;
    }

    private static @Nullable String iso(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
