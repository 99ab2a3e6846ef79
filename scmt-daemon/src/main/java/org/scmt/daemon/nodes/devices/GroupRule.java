package org.scmt.daemon.nodes.devices;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.conditions.Condition;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.invoked.Refusal;

/** Defines a group by facts that last as long as the board and its system. */
public record GroupRule(Condition condition) {
    private static final Set<String> FACTS = Set.of("model", "arch", "system", "cores", Metric.MEMORY_TOTAL.key());

    /** Tells a condition from a node set. */
    public static boolean isMeant(String text) {
        return StringUtils.containsAny(text, "=<>");
    }

    public static GroupRule parse(String text) {
        Condition condition = Condition.parse(text);
        for (Condition.Clause test : condition.tests()) {
            if (!FACTS.contains(test.key())) {
                throw Refusal.badInput("A group follows only lasting facts, and " + Text.quote(test.key())
                        + " is not one. Use: " + String.join(", ", new TreeSet<>(FACTS)) + ".");
            }
        }
        return new GroupRule(condition);
    }

    public String text() {
        return condition.text();
    }

    public boolean matches(Facts facts) {
        HostMetrics board = new HostMetrics(
                "",
                0,
                Phase.READY,
                Health.UP,
                false,
                0,
                0,
                List.of(),
                new HostMetrics.Hardware(
                        facts.model(), facts.architecture(), facts.system(), facts.cores(), facts.memoryMiB()),
                null,
                Map.of(Metric.MEMORY_TOTAL.key(), facts.memoryMiB() * 1024.0 * 1024),
                List.of(),
                null,
                false);
        return condition.on(board) == Condition.Verdict.YES;
    }
}
