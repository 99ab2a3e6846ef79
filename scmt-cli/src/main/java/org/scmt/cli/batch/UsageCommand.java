package org.scmt.cli.batch;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.UsageInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Show core-hours, jobs and waiting time by user and queue, with plain Slurm jobs and sweeps.",
        footer = "%nExamples:%n  scmt usage%n  scmt usage --since 2h --json")
public final class UsageCommand implements Subcommand {
    @Option(names = "--since", paramLabel = "TIME", description = "How far back. Default: 7d.")
    @Nullable
    String since;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        return json.print(context, context.list(JobCalls.USAGE, new JobCalls.Since(since)), UsageCommand::print);
    }

    private static void print(List<UsageInfo> rows, PrintWriter out) {
        if (rows.isEmpty()) {
            out.println("Nothing has run in that time.");
            return;
        }
        Table table = new Table("USER", "QUEUE", "CORE-HOURS", "JOBS", "WAITED", "MEAN-WAIT");
        rows.forEach(row -> table.add(
                row.user(),
                row.queue(),
                hours(row.coreHours()),
                row.jobs(),
                Durations.roughly(row.waitSeconds()),
                Durations.roughly(row.meanWaitSeconds())));
        table.print(out);
        out.println("\nIn all: "
                + hours(rows.stream().mapToDouble(UsageInfo::coreHours).sum()) + " core-hours, "
                + Text.count(rows.stream().mapToInt(UsageInfo::jobs).sum(), "job") + ".");
    }

    private static String hours(double hours) {
        return String.format(Locale.ROOT, "%.3f", hours);
    }
}
