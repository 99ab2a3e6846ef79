package org.scmt.cli.batch;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.cli.base.ClusterOption;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Print what a job has printed.",
            "--follow stops when the job ends. The exit status is 1 unless it succeeded."
        },
        footer = "%nExample:%n  scmt output --follow 7")
public final class OutputCommand implements Subcommand {
    private static final Duration POLL_PAUSE = Duration.ofMillis(100);
    private static final int POLLS = 30;

    @Parameters(paramLabel = "ID", description = "The job.")
    int id;

    @Option(
            names = {"-f", "--follow"},
            description = "Go on until the job ends.")
    boolean follow;

    @Mixin
    ClusterOption cluster = new ClusterOption();

    @Override
    public int run(Context context) throws IOException {
        return print(context.in(cluster), id, follow);
    }

    static int print(Context context, int id, boolean follow) throws IOException {
        JobInfo before = look(context, id);
        // Most jobs start in a moment, and then there is no wait to explain.
        for (int glance = 0; follow && before.state().equals("queued") && glance < POLLS; glance++) {
            LockSupport.parkNanos(POLL_PAUSE.toNanos());
            before = look(context, id);
        }
        if (follow && before.state().equals("queued") && before.reason() != null) {
            context.screen().tell(before.reason());
        }
        context.pour(
                JobCalls.OUTPUT,
                new JobCalls.Output(id, follow),
                context.screen().bytes(false));
        JobInfo job = look(context, id);
        if (!job.state().equals("done")) {
            context.screen()
                    .tell("Job " + id + ": " + job.state()
                            + (job.exit() == null ? "" : ", with exit status " + job.exit()) + "."
                            + (job.reason() == null ? "" : " " + job.reason()));
        }
        return Exit.of(!follow || job.state().equals("done"));
    }

    private static JobInfo look(Context context, int id) {
        return context.list(JobCalls.JOBS, new JobCalls.Filter(List.of(id), null, null, 0))
                .get(0);
    }
}
