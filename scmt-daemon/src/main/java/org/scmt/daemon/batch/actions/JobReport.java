package org.scmt.daemon.batch.actions;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.ShellWords;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobInfo;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Outputs;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.router.ListSearch;

/** Builds a job's status, with only what the caller may see. */
record JobReport(Outputs outputs, QueueStatus status) {
    JobInfo of(BatchJob job, Caller caller) {
        SubmissionInfo info = job.info();
        BatchJob.Run run = job.run();
        JobOptions options = job.work().options();
        Optional<String> doubt = status.whyUnknown(job);
        String state = doubt.isPresent() && !job.isCancelling()
                ? JobInfo.UNKNOWN
                : run.state().word();
        String why = doubt.orElseGet(() -> run.state() == JobState.QUEUED ? status.whyWaits(job) : "");
        return new JobInfo(
                job.id(),
                info.queue(),
                info.user(),
                state,
                run.exit(),
                options.resources().tasks(),
                info.description(),
                command(job, caller),
                job.work().directory(),
                outputs.of(job.id()).toString(),
                StringUtils.defaultIfEmpty(run.nodes(), null),
                run.slurmId() == 0 ? null : run.slurmId(),
                run.reruns(),
                info.submitted().truncatedTo(ChronoUnit.MILLIS).toString(),
                iso(run.started()),
                iso(run.ended()),
                StringUtils.stripToNull(run.reason() + " " + why),
                options.resources().cores(),
                options.seconds());
    }

    static String searchedText(BatchJob job, Caller caller) {
        SubmissionInfo info = job.info();
        BatchJob.Run run = job.run();
        String state = run.state().word();
        return ListSearch.text(
                job.id(), info.user(), info.queue(), state, run.nodes(), info.description(), command(job, caller));
    }

    private static @Nullable String command(BatchJob job, Caller caller) {
        List<String> words = job.work().words();
        String line = words.stream()
                .map(word ->
                        words.size() == 1 || word.matches("[\\w./=:,+@%-]+") ? word : ShellWords.quote(List.of(word)))
                .collect(joining(" "));
        return SubmissionValidator.mayTouch(caller, job.info()) ? Text.printable(line) : null;
    }

    private static @Nullable String iso(@Nullable Instant time) {
        return time == null ? null : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
