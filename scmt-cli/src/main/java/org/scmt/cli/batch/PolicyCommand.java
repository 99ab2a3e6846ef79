package org.scmt.cli.batch;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.api.batch.JobCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.HostGrouping;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Say when nodes that have other duties take jobs.",
            "The file holds directives such as: off day Mon-Fri time 9:00-17:00"
        },
        footer =
                "%nExamples:%n  scmt policy set node-[7-8] office.policy%n  scmt policy show node-7%n  scmt policy clear node-8")
public final class PolicyCommand implements Subcommand {
    private static final int MAX_BYTES = 64 * 1024;

    @Parameters(index = "0", arity = "0..1", paramLabel = "list|set|show|clear", description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NODES", description = "The nodes.")
    @Nullable
    String nodes;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "FILE",
            description = "The policy to set, or - for standard input.")
    @Nullable
    Path file;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) throws IOException {
        if (verb.equals("list") && nodes == null) {
            return json.print(context, context.list(JobCalls.POLICIES, new Arguments.Nothing()), PolicyCommand::print);
        } else if (verb.equals("set") && nodes != null && file != null) {
            String text = TypedText.read(file, context.screen().in(), MAX_BYTES);
            context.call(
                    JobCalls.SET_POLICY,
                    new JobCalls.SetPolicy(nodes, file.toString(), text),
                    context.screen()::result);
        } else if (verb.equals("clear") && nodes != null && file == null) {
            context.call(JobCalls.SET_POLICY, new JobCalls.SetPolicy(nodes, null, null), context.screen()::result);
        } else if (verb.equals("show") && nodes != null && file == null) {
            show(context, nodes);
        } else {
            throw Refusal.badInput(
                    "Use one of: scmt policy set NODES FILE, scmt policy show NODE, scmt policy clear NODES, scmt policy list");
        }
        return Exit.DONE;
    }

    private static void show(Context context, String node) {
        JobCalls.PolicyInfo policy = context.list(JobCalls.POLICIES, new Arguments.Nothing()).stream()
                .filter(one -> one.node().equalsIgnoreCase(node))
                .findAny()
                .orElseThrow(() ->
                        Refusal.badInput(Text.quote(node) + " is not a node with a policy. See: scmt policy list"));
        context.screen().out().println(Text.printable(policy.text()).stripTrailing());
    }

    private static void print(List<JobCalls.PolicyInfo> policies, PrintWriter out) {
        if (policies.isEmpty()) {
            out.println("No node has a policy, so all take jobs at any time.");
            return;
        }
        Table table = new Table("NODES", "STATE", "WHY");
        HostGrouping<List<String>> hostGrouping = new HostGrouping<>();
        policies.forEach(policy ->
                hostGrouping.add(policy.node(), List.of(policy.state(), Objects.toString(policy.reason(), ""))));
        hostGrouping.forEach((names, verdict) -> table.add(names, verdict.get(0), verdict.get(1)));
        table.print(out);
    }
}
