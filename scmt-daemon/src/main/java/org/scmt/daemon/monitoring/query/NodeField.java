package org.scmt.daemon.monitoring.query;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.invoked.Refusal;

/** What a query can ask of a node, in the order of the answer. */
enum NodeField {
    ID("NodeId"),
    CLUSTER("Cluster"),
    STALE("Stale"),
    STATE("State"),
    ARCH("Arch"),
    SYSTEM("OpSys"),
    PROCESSORS("Configured/Processors"),
    MEMORY("Configured/Memory"),
    SWAP("Configured/Swap"),
    FREE_PROCESSORS("Available/Processors"),
    FREE_MEMORY("Available/Memory"),
    FREE_SWAP("Available/Swap"),
    NETWORK("Network");

    private final String path;

    NodeField(String path) {
        this.path = path;
    }

    String path() {
        return path;
    }

    /** A name such as Configured selects all the fields below it. */
    static List<NodeField> under(String typed) {
        String name = typed.strip()
                .toLowerCase(Locale.ROOT)
                .replaceFirst("^/?(node/)?", "")
                .replaceFirst("^nodestate$", "state");
        List<NodeField> fields = Arrays.stream(values())
                .filter(field -> (field.path.toLowerCase(Locale.ROOT) + "/").startsWith(name + "/"))
                .toList();
        if (fields.isEmpty()) {
            throw Refusal.badInput("There is no field " + Text.quote(typed) + ". Known: "
                    + Arrays.stream(values()).map(NodeField::path).collect(joining(", ")) + ".");
        }
        return fields;
    }

    boolean isSize() {
        return path.endsWith("Memory") || path.endsWith("Swap");
    }

    boolean isNumber() {
        return path.contains("/");
    }

    /** Only for a field that is a word. */
    String word(HostMetrics node) {
        return switch (this) {
            case STATE -> StringUtils.capitalize(node.health().toString());
            case ARCH -> node.facts().architecture();
            case SYSTEM -> node.facts().system();
            case CLUSTER -> Objects.toString(node.cluster(), "");
            case STALE -> node.stale() ? "true" : "";
            default -> node.label();
        };
    }

    /** Only for a field that is a number. Sizes are in bytes. */
    OptionalDouble number(HostMetrics node) {
        return switch (this) {
            case PROCESSORS -> OptionalDouble.of(node.facts().cores());
            case MEMORY ->
                DoubleStream.of(node.metric(Metric.MEMORY_TOTAL.key())
                                .orElse(node.facts().memoryMiB() * 1024.0 * 1024))
                        .filter(bytes -> bytes > 0)
                        .findAny();
            case SWAP -> node.metric(Metric.SWAP_TOTAL.key());
            case FREE_MEMORY -> node.metric(Metric.MEMORY_AVAILABLE.key());
            case FREE_SWAP -> node.metric(Metric.SWAP_FREE.key());
            default -> OptionalDouble.of(idleCores(node));
        };
    }

    /** Zero for a node that is not a member, because it must get no work. */
    private static double idleCores(HostMetrics node) {
        boolean member = node.health() == Health.UP && node.phase() == Phase.READY && !node.drained() && !node.stale();
        double idle = 100 - node.metric(Metric.CPU.key()).orElse(100);
        return member ? Math.rint(node.facts().cores() * idle / 100) : 0;
    }
}
