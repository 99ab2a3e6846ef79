package org.scmt.cli.operations.apply;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.master.StepCalls;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.operations.upkeep.RemoveDeviceCommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Make the cluster as a file says: nodes, groups, plugins, packages, files, services, users, queues and policies.",
            "It checks the whole file, shows the difference, and mends what has drifted on the nodes."
        },
        footer =
                "%nExamples:%n  sudo scmt export > cluster.yaml%n  sudo scmt apply cluster.yaml%n  sudo scmt apply --check")
public final class ApplyCommand implements Subcommand {
    private static final List<String> PLANNED_EVENTS = Stream.concat(
                    Stream.of("init", "users", "uninstall")
                            .flatMap(event -> Stream.of("master." + event, "device." + event)),
                    WaitOption.MEMBERSHIP.stream())
            .toList();

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "The cluster file, or - for standard input. Without one, only drift is mended.")
    @Nullable
    Path file;

    @Option(names = "--dry-run", description = "Show the difference, and change nothing.")
    boolean dryRun;

    @Option(
            names = "--check",
            description = "Also ask the nodes what has drifted, and change nothing. Exit 1 if anything differs.")
    boolean check;

    @Option(names = "--prune", description = "Also remove what the file's sections leave out. Users' files stay.")
    boolean prune;

    @Option(
            names = {"-y", "--yes"},
            description = "Do not ask before removing things or ending jobs.")
    boolean yes;

    @Mixin
    WaitOption waiting = new WaitOption();

    private final Set<Line> shown = new HashSet<>();

    @Override
    public int run(Context context) throws IOException {
        if (file == null && (prune || dryRun)) {
            throw Refusal.badInput("Name the cluster file. To make one: scmt export > cluster.yaml");
        }
        LocalFiles files = new LocalFiles(file, context.screen().in());
        Answer answer =
                Answer.to(() -> files.request(dryRun, check, prune, yes, List.of(), false), files, context, shown);
        while (answer.has(Kind.UNCONFIRMED)) {
            List<String> removals = answer.textsOf(Kind.REMOVE);
            boolean endsJobs = answer.has(Kind.ENDS_JOBS);
            if (!context.screen()
                    .confirm(
                            removals.isEmpty()
                                    ? "Do it anyway?"
                                    : "Remove the " + Text.count(removals.size(), "thing") + " marked with -?")) {
                return Exit.USAGE;
            }
            answer = Answer.to(
                    () -> files.request(dryRun, check, prune, yes, removals, endsJobs), files, context, shown);
        }
        return dryRun || check ? conclude(answer, context) : follow(answer, context);
    }

    private int conclude(Answer answer, Context context) {
        boolean differs = answer.changes() > 0 || answer.has(Kind.DRIFT, Kind.UNFINISHED);
        String apply = "scmt apply" + (file == null ? "" : " " + file) + (prune ? " --prune" : "");
        context.screen()
                .out()
                .println(
                        differs
                                ? "Nothing was changed. To make it so: " + apply
                                : !check
                                        ? "Nothing to change."
                                        : answer.has(Kind.UNCHECKED)
                                                ? "Nothing has drifted on the other nodes."
                                                : "Nothing has drifted.");
        return Exit.of(!check || !(differs || answer.has(Kind.UNCHECKED)));
    }

    private int follow(Answer answer, Context context) {
        if (answer.changes() == 0 && !answer.has(Kind.DRIFT, Kind.UNFINISHED, Kind.JOINING)) {
            context.screen().out().println("Nothing to change.");
            return Exit.DONE;
        }
        int status = moveNodes(answer, context);
        if (status == Exit.DONE) {
            List<String> joining = answer.textsOf(Kind.JOINING);
            // A board whose id was taken has waited for the moves.
            if (!joining.isEmpty() && answer.has(Kind.REMOVE_NODE, Kind.RENUMBER_NODE)) {
                context.call(StepCalls.RETRY, new StepCalls.Retry(String.join(",", joining), false), note -> {});
            }
            status = joining.isEmpty() || waiting.skipped
                    ? Exit.DONE
                    : waiting.follow(context, String.join(",", joining), List.of());
            status = Math.max(status, waiting.followEvents(context, PLANNED_EVENTS));
        }
        if (status == Exit.DONE && !waiting.skipped) {
            context.screen()
                    .out()
                    .println(
                            answer.changes() > 0 ? "Applied " + Text.count(answer.changes(), "change") + "." : "Done.");
        }
        return status;
    }

    /** These wait for jobs, so they are no part of the transaction. If they stop half-way, the next apply does the rest. */
    private int moveNodes(Answer answer, Context context) {
        WaitOption untilDone = new WaitOption();
        List<String> leaving = answer.textsOf(Kind.REMOVE_NODE);
        if (!leaving.isEmpty()
                && !RemoveDeviceCommand.remove(
                        context, new UpkeepCalls.Remove(String.join(",", leaving), false, false))) {
            return Exit.FAILED;
        }
        for (Line move : answer.of(Kind.RENUMBER_NODE)) {
            // An earlier swap may have put it there already.
            boolean there = context.list(MembershipCalls.NODES, new Arguments.Filter(move.text(), null)).stream()
                    .anyMatch(node -> Objects.equals(node.id(), move.id()));
            if (!there
                    && untilDone.followUpkeep(
                                    context,
                                    UpkeepCalls.RENUMBER,
                                    new UpkeepCalls.Renumber(move.text(), move.id(), false, false))
                            != Exit.DONE) {
                return Exit.FAILED;
            }
        }
        return Exit.DONE;
    }
}
