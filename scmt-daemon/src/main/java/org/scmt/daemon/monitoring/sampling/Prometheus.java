package org.scmt.daemon.monitoring.sampling;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.conditions.Metric;

/** Prometheus's text format, in the base units that it asks for. */
public final class Prometheus {
    private final Map<String, StringBuilder> families = new LinkedHashMap<>();

    private record Scale(String suffix, double factor) {}

    private Prometheus() {}

    public static String page(List<HostMetrics> hosts, List<AlertInfo> firing) {
        Prometheus page = new Prometheus();
        hosts.forEach(page::addHost);
        for (AlertInfo alert : firing) {
            String[] labels = {label("node", alert.node()), label("rule", alert.rule())};
            page.add("scmt_alert_firing", "An alert that is firing", 1, labels);
        }
        return String.join("", page.families.values());
    }

    private void addHost(HostMetrics host) {
        String node = label("node", host.name());
        HostMetrics.Hardware facts = host.facts();
        add("scmt_node_up", "1 while the daemon has a session with it", host.health() == Health.UP ? 1 : 0, node);
        add("scmt_node_ready", "1 once its set-up has passed", host.phase() == Phase.READY ? 1 : 0, node);
        add("scmt_node_drained", "1 while it is drained", host.drained() ? 1 : 0, node);
        add("scmt_node_failed_steps", "Steps that wait for a retry", host.failedSteps(), node);
        add("scmt_node_cores", "Processor cores", facts.cores(), node);
        String model = label("model", Objects.requireNonNullElse(facts.model(), ""));
        String architecture = label("architecture", facts.architecture());
        add("scmt_node_info", "What it is", 1, node, model, architecture, label("system", facts.system()));
        host.metrics().forEach((key, value) -> {
            Metric metric = Metric.named(key).orElse(null);
            if (metric == null) {
                add("scmt_node_own", "A metric from one of the owner's scripts", value, node, label("name", key));
            } else {
                Scale scale = scaleOf(metric);
                String family = "scmt_node_" + key.replace("_total", "_size") + scale.suffix();
                add(family, metric.meaning(), value * scale.factor(), node);
            }
        });
        for (HostMetrics.Port port : host.ports()) {
            String[] labels = {node, label("port", port.name())};
            add("scmt_port_received_bytes_total", "Received since the boot", (double) port.bytesIn(), labels);
            add("scmt_port_sent_bytes_total", "Sent since the boot", (double) port.bytesOut(), labels);
            add("scmt_port_errors_total", "Errors since the boot", (double) port.errors(), labels);
        }
    }

    private static Scale scaleOf(Metric metric) {
        return switch (metric.unit()) {
            case NONE -> new Scale("", 1);
            case PERCENT -> new Scale("_ratio", 0.01);
            case BYTES -> new Scale("_bytes", 1);
            case BYTES_A_SECOND -> new Scale("_bytes_per_second", 1);
            case A_SECOND -> new Scale("_per_second", 1);
            case MEGABITS -> new Scale("_bytes_per_second", 1e6 / 8);
            case MEGAHERTZ -> new Scale("_hertz", 1e6);
            case CELSIUS -> new Scale("_celsius", 1);
            case SECONDS -> new Scale("_seconds", 1);
        };
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }

    private void add(String family, String help, double value, String... labels) {
        String type = family.endsWith("_total") ? "counter" : "gauge";
        StringBuilder lines = families.computeIfAbsent(family, first -> new StringBuilder());
        if (lines.isEmpty()) {
            lines.append("# HELP " + family + " " + help + ".\n# TYPE " + family + " " + type + "\n");
        }
        BigDecimal number = new BigDecimal(value, MathContext.DECIMAL64).stripTrailingZeros();
        lines.append(family + "{" + String.join(",", labels) + "} " + number.toPlainString() + "\n");
    }
}
