package org.scmt.daemon.jobs;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import org.scmt.api.Durations;
import org.scmt.api.Text;

/** The mail at the end of a job or a sweep. It leaves out the command, which may hold a secret. */
record Letter(String recipient, String subject, String body) {
    static Letter about(BatchJob job, Path output) {
        BatchJob.Run run = job.run();
        return of(
                job.ticket(),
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

    static Letter about(Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        return of(
                sweep.ticket(),
                "Sweep " + sweep.id(),
                tally.state(),
                tally.reason(),
                "Jobs: " + tally.done() + " done and " + tally.failed() + " failed, of " + sweep.jobs(),
                "Folder: " + Text.printable(sweep.folder()));
    }

    private static Letter of(Ticket ticket, String what, State state, String... facts) {
        String title = what + " " + state.word() + (ticket.description().isEmpty() ? "" : ": " + ticket.description());
        return new Letter(
                ticket.mail(),
                Text.line(title, 120),
                Stream.concat(
                                Stream.of(title + "\n", "User: " + ticket.user(), "Queue: " + ticket.queue()),
                                Stream.of(facts))
                        .filter(line -> !line.isEmpty())
                        .collect(joining("\n", "", "\n")));
    }
}
