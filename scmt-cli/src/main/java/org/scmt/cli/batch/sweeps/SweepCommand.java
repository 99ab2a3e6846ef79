package org.scmt.cli.batch.sweeps;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import org.scmt.sweep.plan.Jobs;
import org.scmt.sweep.plan.PlanLinter;
import org.scmt.sweep.run.FailedJobs;
import org.scmt.sweep.run.SweepFolder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Run a program for every combination of parameters, from a Nimrod or enFuzion plan file.",
            "expand lists the jobs and runs nothing. failed shows those that failed, and resume runs them and the unfinished ones."
        },
        footer = "%nExamples:%n  scmt sweep expand kiln.pln%n  scmt sweep run kiln.pln --set peak=900,1000"
                + "%n  scmt sweep resume 7")
public final class SweepCommand implements Subcommand {
    @Parameters(index = "0", paramLabel = "expand|run|failed|resume|wait|cancel|list", description = "What to do.")
    String verb;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "PLAN|ID",
            description = "The plan to expand or run, or else the sweep's number.")
    @Nullable
    String subject;

    @Option(names = "--set", paramLabel = "NAME=V[,V...]", description = "Sweep these values in place of the plan's.")
    List<String> settings = new ArrayList<>();

    @Option(names = "--queue", paramLabel = "QUEUE", description = "The queue that its jobs wait in.")
    @Nullable
    String queue;

    @Option(names = "--description", paramLabel = "TEXT", description = "What it is for, for the lists.")
    @Nullable
    String description;

    @Option(names = "--mail", paramLabel = "ADDRESS", description = "Who gets mail when it ends.")
    @Nullable
    String mail;

    @Option(names = "--after", paramLabel = "JOB", description = "Show the failed jobs that come after this one.")
    int after;

    @Mixin
    WaitOption waiting = new WaitOption();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) throws IOException {
        checkOptions();
        Screen screen = context.screen();
        switch (verb) {
            case "expand" -> {
                Jobs jobs = readPlan(screen).plan().jobs();
                JobList.print(jobs, json.wanted, screen.bytes(false));
                return Exit.DONE;
            }
            case "run" -> {
                PlanFile plan = readPlan(screen);
                SweepInfo sweep = new SweepLauncher(context.connection()).begin(plan, queue, description, mail);
                return follow(context, sweep, "Sweep " + sweep.id() + " has " + Text.count(sweep.jobs(), "job") + ".");
            }
            case "resume" -> {
                SweepInfo sweep = new SweepLauncher(context.connection()).resume(which());
                if (new SweepFolder(Path.of(sweep.folder())).isBehind(Path.of(sweep.plan()))) {
                    screen.tell(
                            "Note: The plan has been edited, but resume uses the old version. For the new one, use: scmt sweep run");
                }
                return follow(context, sweep, "Sweep " + sweep.id() + " goes on with its unfinished and failed jobs.");
            }
            case "failed" -> {
                SweepInfo sweep = context.list(SweepCalls.SWEEP, which()).get(0);
                return json.print(
                        context,
                        new FailedJobs(new SweepFolder(Path.of(sweep.folder())))
                                .after(after, SweepCalls.FAILURES_ON_PAGE, Path.of(sweep.plan())),
                        (jobs, out) -> SweepTable.printFailed(sweep, jobs, out));
            }
            case "wait" -> {
                return Exit.of(new SweepProgress(screen).follow(context.connection(), which()));
            }
            case "cancel" -> {
                context.call(SweepCalls.CANCEL, which(), screen::result);
                return Exit.DONE;
            }
            default -> {
                return json.print(context, context.list(SweepCalls.SWEEPS, new Arguments.Nothing()), SweepTable::print);
            }
        }
    }

    private void checkOptions() {
        if (!verb.matches("expand|run|failed|resume|wait|cancel|list") || verb.equals("list") != (subject == null)) {
            throw Refusal.badInput(
                    "Use one of: scmt sweep expand|run PLAN, scmt sweep failed|resume|wait|cancel ID, scmt sweep list");
        }
        allow(!settings.isEmpty(), "--set", "expand|run");
        allow(queue != null, "--queue", "run");
        allow(description != null, "--description", "run");
        allow(mail != null, "--mail", "run");
        allow(waiting.skipped, "--no-wait", "run|resume");
        allow(json.wanted, "--json", "expand|failed|list");
        allow(after != 0, "--after", "failed");
    }

    private void allow(boolean given, String option, String verbs) {
        if (given && !verb.matches(verbs)) {
            throw Refusal.badInput(option + " goes with: scmt sweep " + verbs);
        }
    }

    private PlanFile readPlan(Screen screen) throws IOException {
        PlanFile file = PlanFile.read(Path.of(requireNonNull(subject)), screen.in(), settings);
        PlanLinter.of(file.plan())
                .forEach(doubt -> screen.tell("Note: " + Text.line(file.path().toString(), 300) + ":" + doubt));
        return file;
    }

    private SweepCalls.Which which() {
        String id = requireNonNull(subject);
        if (!id.matches("[0-9]{1,9}")) {
            throw Refusal.badInput(Text.quote(id) + " is not a sweep number. See: scmt sweep list");
        }
        return new SweepCalls.Which(Integer.parseInt(id));
    }

    private int follow(Context context, SweepInfo sweep, String news) {
        if (waiting.skipped) {
            context.screen().out().println(sweep.id());
            context.screen().tell(news + " Follow it with: scmt sweep wait " + sweep.id());
            return Exit.DONE;
        }
        context.screen().tell(news + " Ctrl-C leaves it running.");
        return Exit.of(
                new SweepProgress(context.screen()).follow(context.connection(), new SweepCalls.Which(sweep.id())));
    }
}
