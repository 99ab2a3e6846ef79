package org.scmt.cli.monitoring;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;
import org.scmt.cli.base.output.Table;

/** One frame of scmt top, with every host's metrics. */
public record TopTable(Screen screen, String order) {
    private static final List<String> COLUMNS =
            List.of("cpu", "load", "memory", "disk", "temp", "net_in", "net_out", "uptime");
    private static final Map<String, String> WARNINGS =
            new TreeMap<>(Map.of("undervoltage", "under-voltage", "throttled", "throttled", "readonly", "read-only"));
    private static final double HIGH = 80;
    private static final double VERY_HIGH = 90;

    public List<String> lines(List<HostMetrics> hosts) {
        List<String> metrics = new ArrayList<>(COLUMNS);
        if (!order.equals("name") && !metrics.contains(order)) {
            metrics.add(order);
        }
        metrics.removeIf(
                metric -> hosts.stream().noneMatch(host -> host.metrics().containsKey(metric)));
        Table table = new Table(Stream.of(List.of("name", "state"), metrics)
                .flatMap(List::stream)
                .map(heading -> heading.toUpperCase(Locale.ROOT))
                .toArray(String[]::new));
        hosts.stream()
                .sorted(Comparator.comparingDouble(host -> -host.metric(order).orElse(Double.NEGATIVE_INFINITY)))
                .forEach(host -> table.add(Stream.concat(
                                Stream.of(host.label(), state(host)),
                                metrics.stream().map(metric -> cell(host, metric)))
                        .toArray()));
        StringWriter text = new StringWriter();
        table.print(new PrintWriter(text));
        return text.toString().lines().toList();
    }

    public static String summary(List<HostMetrics> hosts) {
        List<HostMetrics> nodes = hosts.stream().filter(host -> host.id() > 0).toList();
        List<HostMetrics> up = nodes.stream()
                .filter(node -> node.health() == Health.UP && !node.stale())
                .toList();
        int cores = up.stream().mapToInt(node -> node.facts().cores()).sum();
        double busy = up.stream()
                .mapToDouble(node -> node.facts().cores() * node.metric("cpu").orElse(0) / 100)
                .sum();
        double free = up.stream()
                .mapToDouble(node -> node.metric("memory_available").orElse(0))
                .sum();
        return String.format(
                Locale.ROOT,
                "%d of %s up, %.1f of %s busy, %s of memory available",
                up.size(),
                Text.count(nodes.size(), "node"),
                busy,
                Text.count(cores, "core"),
                Sizes.of(free));
    }

    private String state(HostMetrics host) {
        List<String> words = new ArrayList<>(
                List.of(screen.paintOut(Colour.of(host.health()), host.health().toString())));
        if (host.stale()) {
            words.add(screen.paintOut(Colour.BAD, "stale"));
        }
        if (host.phase() != Phase.READY) {
            words.add(screen.paintOut(Colour.of(host.phase()), host.phase().toString()));
        }
        if (host.drained()) {
            words.add(screen.paintOut(Colour.BUSY, "drained"));
        }
        WARNINGS.forEach((metric, word) -> host.metric(metric).stream()
                .filter(flag -> flag > 0)
                .forEach(flag -> words.add(screen.paintOut(Colour.BAD, word))));
        return String.join(",", words);
    }

    private String cell(HostMetrics host, String metric) {
        double level = Set.of("cpu", "memory", "disk", "temp").contains(metric)
                ? host.metric(metric).orElse(0)
                : 0;
        String shown = Units.show(host, metric);
        return level < HIGH ? shown : screen.paintOut(level < VERY_HIGH ? Colour.BUSY : Colour.BAD, shown);
    }
}
