package org.scmt.cli.federation;

import java.util.List;
import org.scmt.api.base.Arguments;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.base.output.Times;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(description = "List this cluster and those that it observes.", footer = "%nExample:%n  scmt clusters")
public final class ClustersCommand implements Subcommand {
    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        return json.print(
                context,
                context.list(ClusterCalls.CLUSTERS, new Arguments.Nothing()),
                (all, out) -> print(all, context.screen()));
    }

    private static void print(List<ClusterCalls.ClusterInfo> clusters, Screen screen) {
        Table table = new Table("CLUSTER", "STATE", "NODES", "UP", "ALERTS", "URL");
        for (ClusterCalls.ClusterInfo cluster : clusters) {
            table.add(
                    cluster.name(),
                    cluster.stale()
                            ? screen.paintOut(Colour.BAD, "stale")
                            : screen.paintOut(
                                    Colour.GOOD, cluster.url() == null ? "here" : cluster.direct() ? "direct" : "live"),
                    cluster.nodes(),
                    cluster.up(),
                    cluster.alerts(),
                    cluster.url());
        }
        table.print(screen.out());
        clusters.stream()
                .filter(ClusterCalls.ClusterInfo::stale)
                .forEach(cluster -> screen.out()
                        .println("\n" + cluster.name() + ": " + cluster.error()
                                + (cluster.seen().startsWith("1970")
                                        ? ""
                                        : " It is shown as it was at " + Times.local(cluster.seen()) + ".")));
    }
}
