package org.scmt.cli.monitoring;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.FullScreen;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Show each host's load, memory, heat and traffic, live.",
            "Keys sort by (c)pu, (m)emory, (d)isk, (t)emperature or (n)ame, and (q)uit."
        },
        footer = "%nExamples:%n  scmt top%n  scmt top @rack1 --sort temp --once")
public final class TopCommand implements Subcommand {
    private static final Map<Character, String> ORDERS =
            Map.of('c', "cpu", 'l', "load", 'm', "memory", 'd', "disk", 't', "temp", 'n', "name");

    @Parameters(arity = "0..1", paramLabel = "NODES", description = "A node set. Default: the master and all nodes.")
    @Nullable
    String nodes;

    @Option(
            names = "--where",
            paramLabel = "CONDITION",
            description = "Only the hosts that match this condition, such as 'temp>70'.")
    @Nullable
    String where;

    @Option(
            names = "--sort",
            paramLabel = "METRIC",
            description = "Highest first. Any metric works, and gets a column.")
    String order = "name";

    @Option(names = "--once", description = "Print one table, as it does when the output is not a terminal.")
    boolean once;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) throws IOException {
        Screen screen = context.screen();
        List<HostMetrics> hosts = hosts(context);
        order = order.toLowerCase(Locale.ROOT);
        if (!ORDERS.containsValue(order)
                && hosts.stream().noneMatch(host -> host.metrics().containsKey(order))) {
            throw Refusal.badInput(
                    "No host has a metric " + Text.quote(order) + ". See them all with: scmt top --json");
        }
        if (once || json.wanted || !screen.isTerminal(false)) {
            return json.print(
                    context,
                    hosts,
                    (all, out) -> new TopTable(screen, order).lines(all).forEach(out::println));
        }
        try (FullScreen terminal = new FullScreen(screen)) {
            for (char key = ' '; key != 'q'; key = terminal.awaitKey(Duration.ofSeconds(2))) {
                order = ORDERS.getOrDefault(key, order);
                terminal.draw(page(hosts(context), screen, terminal.rows()));
            }
        }
        return Exit.DONE;
    }

    private List<HostMetrics> hosts(Context context) {
        return context.list(MetricCalls.METRICS, new Arguments.Filter(nodes, where));
    }

    private List<String> page(List<HostMetrics> hosts, Screen screen, int rows) {
        List<String> table = new TopTable(screen, order).lines(hosts);
        int shown = Math.max(1, Math.min(table.size(), rows - 3));
        List<String> page = new ArrayList<>(List.of(screen.paintOut(Colour.STRONG, TopTable.summary(hosts)), ""));
        page.addAll(table.subList(0, shown));
        page.add((shown < table.size() ? (table.size() - shown) + " more. " : "") + "By " + order
                + ". Sort: c l m d t n. Quit: q");
        return page;
    }
}
