package org.scmt.cli.master;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import org.scmt.api.master.StepCalls;
import org.scmt.api.master.StepInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Show the latest run of each step of a node, with the end of its output.",
        footer = "%nExamples:%n  scmt log node-2%n  scmt log master")
public final class LogCommand implements Subcommand {
    @Parameters(paramLabel = "NODE", description = "A node's name, or master.")
    String node;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        List<StepInfo> steps = context.list(StepCalls.LOG, new StepCalls.Log(node));
        if (steps.isEmpty()) {
            context.screen().tell("No step has run on " + node + " yet. See: scmt nodes");
        }
        return json.print(context, steps, (all, out) -> all.forEach(step -> print(step, out)));
    }

    private static void print(StepInfo step, PrintWriter out) {
        out.printf(
                Locale.ROOT,
                "%s  %-7s  %6.1f s  %s/%s/%s%s%n",
                Times.local(step.time()),
                step.exit() == 0 ? "done" : "exit " + step.exit(),
                step.millis() / 1000.0,
                step.owner(),
                step.event(),
                step.step(),
                (step.about() == null ? "" : " on " + step.host() + " for " + step.about())
                        + switch (step.state()) {
                            case DONE, FAILED -> "";
                            case RETRYING -> "  (retrying)";
                            case WAITING -> "  (waits for a retry)";
                            case OBSOLETE -> "  (obsolete)";
                        });
        step.output().lines().forEach(line -> out.println("    " + line));
    }
}
