package org.scmt.cli.operations.membership;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.ClusterOption;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.HostGrouping;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.base.output.Table;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "List the boards, with how far set-up got and whether they answer.",
        footer = "%nExample:%n  scmt nodes @down")
public final class NodesCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "NODES", description = "A node set. Default: all boards.")
    @Nullable
    String nodes;

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Only the nodes that match this condition, such as 'temp>70 and load<1'.")
    @Nullable
    String where;

    @Mixin
    JsonOption json = new JsonOption();

    @Mixin
    ClusterOption cluster = new ClusterOption();

    @Override
    public int run(Context context) {
        List<NodeInfo> found = context.list(MembershipCalls.NODES, new Arguments.Filter(nodes, where, cluster.name));
        if (found.isEmpty() && !json.wanted) {
            context.screen()
                    .tell(
                            where != null
                                    ? "No node matches."
                                    : "No boards yet. Plug one into the cluster's switch, and power it on.");
            return Exit.DONE;
        }
        return json.print(context, found, (all, out) -> print(all, context.screen()));
    }

    private static void print(List<NodeInfo> nodes, Screen screen) {
        Table table = new Table("NAME", "ADDRESS", "MAC", "PHASE", "HEALTH", "PLUGINS", "GROUPS");
        HostGrouping<String> errors = new HostGrouping<>();
        for (NodeInfo node : nodes) {
            table.add(
                    node.name() == null && node.cluster() == null ? null : node.label(),
                    node.ip(),
                    node.mac(),
                    screen.paintOut(Colour.of(node.phase()), node.phase().toString()),
                    screen.paintOut(Colour.of(node.health()), node.health().toString())
                            + (node.drained() ? screen.paintOut(Colour.BUSY, ",drained") : "")
                            + (node.stale() ? screen.paintOut(Colour.BAD, ",stale") : ""),
                    plugins(node),
                    String.join(",", node.groups()));
            if (node.error() != null) {
                errors.add(node.label(), node.error());
            }
        }
        table.print(screen.out());
        if (errors.size() > 0) {
            screen.out().println();
            errors.forEach((names, error) -> screen.out().println(names + ": " + error));
        }
    }

    private static String plugins(NodeInfo node) {
        List<String> words = new ArrayList<>();
        node.plugins().forEach((name, phase) -> words.add(phase == Phase.READY ? name : name + " (" + phase + ")"));
        return String.join(", ", words);
    }
}
