package org.scmt.cli.sweeps;

import java.io.PrintWriter;
import java.util.List;
import org.scmt.api.Durations;
import org.scmt.api.SweepInfo;
import org.scmt.api.Text;
import org.scmt.cli.output.Table;
import org.scmt.cli.output.Times;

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
}
