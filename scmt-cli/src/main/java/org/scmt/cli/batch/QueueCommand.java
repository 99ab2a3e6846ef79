package org.scmt.cli.batch;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Durations;
import org.scmt.api.batch.JobCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List, make or change job queues.",
            "While several have jobs waiting, each gets core time in proportion to its weight."
        },
        footer =
                "%nExamples:%n  scmt queue set class --weight 3%n  scmt queue set default --max-time 1h --max-cores 4%n  scmt queue list")
public final class QueueCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "list|set|remove", description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "QUEUE", description = "Its name.")
    @Nullable
    String name;

    @Option(names = "--weight", paramLabel = "W", description = "From 1 to 1000. A new queue has 1.")
    @Nullable
    Integer weight;

    @Option(
            names = "--retries",
            paramLabel = "N",
            description = "How often a job runs again if its node dies. A new queue has 2.")
    @Nullable
    Integer retries;

    @Option(
            names = "--nice-after",
            paramLabel = "TIME",
            description = "Add 5 to a job's niceness each time it has run this long, or off.")
    @Nullable
    String niceAfter;

    @Option(
            names = "--default-time",
            paramLabel = "TIME",
            description = "The time limit of a job that sets none, or off. Default: the maximum.")
    @Nullable
    String defaultTime;

    @Option(names = "--max-time", paramLabel = "TIME", description = "The longest that a job may run, or off.")
    @Nullable
    String maxTime;

    @Option(
            names = "--max-cores",
            paramLabel = "N",
            description = "The most cores that one user may have at once, or off.")
    @Nullable
    String maxCores;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        boolean terms = Stream.of(weight, retries, niceAfter, defaultTime, maxTime, maxCores)
                .anyMatch(Objects::nonNull);
        if (verb.equals("list") && name == null && !terms) {
            return json.print(context, context.list(JobCalls.QUEUES, new Arguments.Nothing()), QueueCommand::print);
        } else if (verb.equals("set") && name != null) {
            context.call(
                    JobCalls.SET_QUEUE,
                    new JobCalls.SetQueue(name, weight, retries, niceAfter, defaultTime, maxTime, maxCores),
                    context.screen()::result);
        } else if (verb.equals("remove") && name != null && !terms) {
            context.call(JobCalls.REMOVE_QUEUE, new JobCalls.RemoveQueue(name), context.screen()::result);
        } else {
            throw Refusal.badInput(
                    "Use one of: scmt queue set NAME [--weight W], scmt queue remove NAME, scmt queue list");
        }
        return Exit.DONE;
    }

    private static void print(List<JobCalls.QueueInfo> queues, PrintWriter out) {
        Table table = new Table(
                "QUEUE",
                "WEIGHT",
                "QUEUED",
                "RUNNING",
                "RETRIES",
                "NICE-AFTER",
                "DEFAULT-TIME",
                "MAX-TIME",
                "MAX-CORES");
        queues.forEach(queue -> table.add(
                queue.name(),
                queue.weight(),
                queue.queued(),
                queue.running(),
                queue.retries(),
                time(queue.niceAfterSeconds()),
                time(queue.defaultSeconds()),
                time(queue.maxSeconds()),
                queue.maxCores() == 0 ? "" : queue.maxCores()));
        table.print(out);
    }

    private static String time(long seconds) {
        return seconds == 0 ? "" : Durations.exactly(seconds);
    }
}
