package org.scmt.cli.batch;

import java.io.PrintWriter;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "List the frameworks, show one's tasks, or remove one and end its tasks.",
            "A framework is a program that is offered free cores over the HTTP API, and answers with tasks."
        },
        footer = "%nExamples:%n  scmt frameworks%n  scmt frameworks tasks render%n  scmt frameworks remove ada/render")
public final class FrameworksCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "list|tasks|remove", description = "Default: list.")
    String verb = "list";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "FRAMEWORK",
            description = "NAME, or USER/NAME for another user's.")
    @Nullable
    String name;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        if (verb.equals("list") && name == null) {
            return json.print(
                    context,
                    context.list(FrameworkCalls.FRAMEWORKS, new Arguments.Nothing()),
                    FrameworksCommand::print);
        } else if (verb.equals("tasks") && name != null) {
            return json.print(
                    context,
                    context.list(FrameworkCalls.TASKS, new FrameworkCalls.WhichFramework(name)),
                    FrameworksCommand::printTasks);
        } else if (verb.equals("remove") && name != null) {
            context.call(FrameworkCalls.REMOVE, new FrameworkCalls.WhichFramework(name), context.screen()::result);
            return Exit.DONE;
        }
        throw Refusal.badInput(
                "Use one of: scmt frameworks list, scmt frameworks tasks NAME, scmt frameworks remove NAME");
    }

    private static void print(List<FrameworkCalls.FrameworkInfo> frameworks, PrintWriter out) {
        if (frameworks.isEmpty()) {
            out.println("No framework is registered. For an example, see: /usr/share/scmt/examples/framework.py");
            return;
        }
        Table table = new Table(
                "FRAMEWORK",
                "QUEUE",
                "STATE",
                "PRIORITY",
                "WEIGHT",
                "TASKS",
                "CORES",
                "MEMORY",
                "SHARE",
                "WANTS",
                "OFFERED");
        frameworks.forEach(one -> table.add(
                one.user() + "/" + one.name(),
                one.queue(),
                one.connected() ? "connected" : "silent",
                one.priority(),
                one.weight(),
                one.tasks(),
                one.cores(),
                one.memory() + "M",
                Math.round(100 * one.share()) + "%",
                one.wanted(),
                one.offeredCores()));
        table.print(out);
        frameworks.stream()
                .filter(one -> one.reason() != null)
                .forEach(one -> out.println(one.user() + "/" + one.name() + ": " + one.reason()));
    }

    private static void printTasks(List<FrameworkCalls.TaskInfo> tasks, PrintWriter out) {
        Table table = new Table("JOB", "STATE", "EXIT", "NODE", "CORES", "MEMORY", "NAME");
        tasks.forEach(task -> table.add(
                task.job(),
                task.state(),
                Objects.toString(task.exit(), ""),
                task.node(),
                task.cores(),
                task.memory() + "M",
                task.name()));
        table.print(out);
    }
}
