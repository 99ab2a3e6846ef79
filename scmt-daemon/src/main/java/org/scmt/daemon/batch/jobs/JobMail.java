package org.scmt.daemon.batch.jobs;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.daemon.monitoring.delivery.Outbox;

/** The mail at the end of a job or a sweep. It leaves out the command, which may hold a secret. */
record JobMail(String recipient, String subject, String body) {
    static JobMail about(BatchJob job, Path output) {
        BatchJob.Run run = job.run();
        return of(
                job.info(),
                "Job " + job.id(),
                run.state(),
                run.reason(),
                run.exit() == null ? "" : "Exit status: " + run.exit(),
                run.nodes().isEmpty() ? "" : "Nodes: " + run.nodes(),
                run.started() == null || run.ended() == null
                        ? ""
                        : "Time: "
                                + Durations.roughly(Duration.between(run.started(), run.ended())
                                        .toSeconds()),
                "Output: " + output);
    }

    static JobMail about(Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        return of(
                sweep.info(),
                "Sweep " + sweep.id(),
                tally.state(),
                tally.reason(),
                "Jobs: " + tally.done() + " done and " + tally.failed() + " failed, of " + sweep.jobs(),
                "Folder: " + Text.printable(sweep.folder()));
    }

    private static JobMail of(SubmissionInfo info, String what, JobState state, String... facts) {
        String title = what + " " + state.word() + (info.description().isEmpty() ? "" : ": " + info.description());
        return new JobMail(
                info.mail(),
                Text.line(title, 120),
                Stream.concat(
                                Stream.of(title + "\n", "User: " + info.user(), "Queue: " + info.queue()),
                                Stream.of(facts))
                        .filter(line -> !line.isEmpty())
                        .collect(joining("\n", "", "\n")));
    }

    /** Runs in the caller's transaction. */
    void addTo(Outbox outbox, Handle sql) {
        if (!recipient.isEmpty()) {
            outbox.add(sql, recipient, "[" + outbox.cluster() + "] " + subject, body);
        }
    }
}
