package org.scmt.cli.batch;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.ClusterOption;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.batch.sweeps.SweepTable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List jobs: those that run, and the next and the latest twenty.",
        footer = "%nExamples:%n  scmt jobs%n  scmt jobs --user ada --all%n  scmt jobs --json 7")
public final class JobsCommand implements Subcommand {
    private static final int USUALLY_SHOWN = 20;

    @Parameters(paramLabel = "ID", description = "Only these.")
    List<Integer> ids = new ArrayList<>();

    @Option(names = "--user", paramLabel = "NAME", description = "Only this user's.")
    @Nullable
    String user;

    @Option(
            names = {"-q", "--queue"},
            paramLabel = "QUEUE",
            description = "Only this queue's.")
    @Nullable
    String queue;

    @Option(names = "--all", description = "All that are kept, as --json always gives.")
    boolean all;

    @Mixin
    JsonOption json = new JsonOption();

    @Mixin
    ClusterOption cluster = new ClusterOption();

    @Override
    public int run(Context context) {
        boolean whole = all || json.wanted || !ids.isEmpty();
        List<JobInfo> jobs = context.in(cluster)
                .list(JobCalls.JOBS, new JobCalls.Filter(ids, user, queue, whole ? 0 : USUALLY_SHOWN));
        boolean alsoPlain = !json.wanted
                && ids.isEmpty()
                && cluster.name == null
                && (queue == null || queue.equalsIgnoreCase("default"));
        List<JobCalls.PlainJob> plain = !alsoPlain
                ? List.of()
                : context.list(JobCalls.PLAIN_JOBS, new Arguments.Nothing()).stream()
                        .filter(job -> user == null || user.equalsIgnoreCase(job.user()))
                        .toList();
        List<SweepInfo> sweeps =
                json.wanted || !ids.isEmpty() || cluster.name != null ? List.of() : runningSweeps(context);
        if (!jobs.isEmpty() || (plain.isEmpty() && sweeps.isEmpty())) {
            json.print(context, jobs, (listed, out) -> print(listed, context.screen()));
        }
        if (!plain.isEmpty()) {
            context.screen().out().println((jobs.isEmpty() ? "" : "\n") + "From plain sbatch and srun:");
            printPlain(
                    whole
                            ? plain
                            : plain.stream()
                                    .sorted(Comparator.comparing(job -> job.nodes() == null))
                                    .limit(USUALLY_SHOWN)
                                    .toList(),
                    context.screen());
        }
        if (!sweeps.isEmpty()) {
            context.screen().out().println((jobs.isEmpty() && plain.isEmpty() ? "" : "\n") + "Sweeps:");
            SweepTable.print(sweeps, context.screen().out());
        }
        if (ids.size() == 1 && !json.wanted) {
            jobs.stream()
                    .flatMap(job -> Stream.ofNullable(job.command()))
                    .forEach(command -> context.screen().out().print("\nCommand:\n" + command.indent(4)));
        }
        if (!whole && Math.max(jobs.size(), plain.size()) >= USUALLY_SHOWN) {
            context.screen().flush();
            context.screen().tell("There may be more: scmt jobs --all");
        }
        return Exit.DONE;
    }

    private List<SweepInfo> runningSweeps(Context context) {
        return context.list(SweepCalls.SWEEPS, new Arguments.Nothing()).stream()
                .filter(sweep -> sweep.state().equals("running"))
                .filter(sweep -> (user == null || user.equalsIgnoreCase(sweep.user()))
                        && (queue == null || queue.equalsIgnoreCase(sweep.queue())))
                .toList();
    }

    private static void print(List<JobInfo> jobs, Screen screen) {
        if (jobs.isEmpty()) {
            screen.out().println("No jobs. Submit one with: scmt submit -- COMMAND");
            return;
        }
        Table table = new Table("ID", "QUEUE", "USER", "STATE", "EXIT", "TASKS", "TIME", "NODES", "WHAT");
        Map<String, List<String>> reasons = new LinkedHashMap<>();
        for (JobInfo job : jobs) {
            table.add(
                    job.id(),
                    job.queue(),
                    job.user(),
                    switch (job.state()) {
                        case "done" -> screen.paintOut(Colour.GOOD, job.state());
                        case "failed" -> screen.paintOut(Colour.BAD, job.state());
                        default -> job.state();
                    },
                    job.exit(),
                    job.tasks(),
                    time(job),
                    job.nodes(),
                    Text.line(
                            job.description().isEmpty()
                                    ? Objects.toString(job.command(), "")
                                            .strip()
                                            .replaceFirst("(?s)\n.*", " ...")
                                    : job.description(),
                            50));
            if (job.reason() != null && !job.state().equals("cancelled")) {
                reasons.computeIfAbsent(job.reason(), first -> new ArrayList<>())
                        .add(Integer.toString(job.id()));
            }
        }
        table.print(screen.out());
        reasons.forEach((reason, ids) -> screen.out().println("\nJob " + NodeSets.fold(ids) + ": " + reason));
    }

    private static void printPlain(List<JobCalls.PlainJob> jobs, Screen screen) {
        Table table = new Table("SLURM-ID", "USER", "STATE", "CORES", "NODES", "WHY");
        jobs.forEach(job -> table.add(job.id(), job.user(), job.state(), job.cores(), job.nodes(), job.reason()));
        table.print(screen.out());
    }

    private static String time(JobInfo job) {
        return job.started() == null
                ? ""
                : Durations.roughly(Duration.between(
                                Instant.parse(job.started()),
                                job.ended() == null ? Instant.now() : Instant.parse(job.ended()))
                        .toSeconds());
    }
}
