package org.scmt.cli.batch.sweeps;

import java.io.PrintWriter;
import java.util.List;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.base.output.Times;

public final class SweepTable {
    private SweepTable() {}

    public static void print(List<SweepInfo> sweeps, PrintWriter out) {
        Table table = new Table("ID", "USER", "QUEUE", "STATE", "JOBS", "DONE", "FAILED", "LEFT", "STARTED", "PLAN");
        for (SweepInfo sweep : sweeps) {
            Integer left = sweep.secondsLeft();
            String about = sweep.description().isEmpty() ? "" : " (" + sweep.description() + ")";
            table.add(
                    sweep.id(),
                    sweep.user(),
                    sweep.queue(),
                    sweep.state(),
                    sweep.jobs(),
                    sweep.done(),
                    sweep.failed(),
                    left == null ? null : Durations.roughly(left),
                    Times.local(sweep.started()),
                    Text.line(sweep.plan() + about, 200));
        }
        table.print(out);
    }

    public static void printFailed(SweepInfo sweep, List<SweepCalls.FailedJob> jobs, PrintWriter out) {
        for (SweepCalls.FailedJob job : jobs) {
            out.println("Job " + job.job() + ": " + String.join(" ", job.parameters()));
            out.println((job.reason() + "\n" + job.output()).strip().indent(4) + "    Its files: "
                    + Text.printable(job.folder()) + "\n");
        }
        if (jobs.isEmpty()) {
            out.println("There is no failed job to show.");
        } else if (jobs.size() == SweepCalls.FAILURES_ON_PAGE) {
            out.println("There may be more: scmt sweep failed " + sweep.id() + " --after "
                    + jobs.get(jobs.size() - 1).job());
        }
    }
}
