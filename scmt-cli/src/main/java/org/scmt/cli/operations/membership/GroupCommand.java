package org.scmt.cli.operations.membership;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.EndJobsOption;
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
            "Name a set of nodes, to use as @NAME in any node set.",
            "Built in: @all, @up, @down, @members, @drained, and one for each plugin."
        },
        footer =
                "%nExamples:%n  scmt group add rack1 node-[1-8]%n  scmt group add pi5 'model=*Pi 5*'%n  scmt group remove rack1 node-3%n  scmt group list")
public final class GroupCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "add|remove|list", description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "GROUP", description = "Its name.")
    @Nullable
    String name;

    @Parameters(
            index = "2..*",
            paramLabel = "NODES",
            description = "To add or remove, or a condition on facts. Removing none removes the group.")
    List<String> nodes = new ArrayList<>();

    @Mixin
    EndJobsOption endJobs = new EndJobsOption();

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) throws IOException {
        if (verb.equals("list") && name == null) {
            return json.print(
                    context, context.list(MembershipCalls.GROUPS, new Arguments.Nothing()), GroupCommand::print);
        }
        if (name == null || !(verb.equals("add") || verb.equals("remove"))) {
            throw Refusal.badInput(
                    "Use one of: scmt group add NAME NODES, scmt group remove NAME [NODES], scmt group list");
        }
        String group = name;
        boolean done = endJobs.call(
                context,
                verb.equals("add") ? MembershipCalls.ADD_TO_GROUP : MembershipCalls.REMOVE_FROM_GROUP,
                yes -> new MembershipCalls.Group(group, nodes.isEmpty() ? null : String.join(" ", nodes), yes),
                context.screen()::result);
        return done ? Exit.DONE : Exit.USAGE;
    }

    private static void print(List<GroupInfo> groups, PrintWriter out) {
        Table table = new Table("GROUP", "KIND", "NODES");
        groups.stream()
                .filter(group -> !group.nodes().isEmpty() || !group.builtIn())
                .forEach(group -> table.add(
                        "@" + group.name(),
                        group.builtIn() ? "built-in" : Objects.requireNonNullElse(group.condition(), "own"),
                        NodeSets.fold(group.nodes())));
        table.print(out);
    }
}
