package org.scmt.daemon.base.conditions;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Durations;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.invoked.Refusal;

/** An alert fires on a host once the condition has held there for that long. */
public record AlertRule(String name, Condition condition, Duration duration) {
    public static final String NODE_DOWN = "node-down";
    public static final String CUT_OFF = "cut-off";
    private static final String STEP_FAILED = "step-failed";

    /** A metric of the master: the number of nodes that became unreachable together, if that is most nodes. */
    public static final String NODES_LOST = "nodes_lost";

    /** How many errors in five minutes make a link bad. Plugging a cable in causes a few. */
    public static final int RISING_ERRORS = 10;

    private record Usual(String name, String rule, String message) {}

    private static final Map<String, Usual> USUAL = Stream.of(
                    new Usual(
                            CUT_OFF,
                            NODES_LOST + ">0",
                            "Most nodes went down together. Check the master's cable, and the switch and its power."),
                    new Usual(
                            NODE_DOWN,
                            "health!=up and drained=false for 15s",
                            "Unreachable. Check the power and the cable."),
                    new Usual(STEP_FAILED, "failed_steps>0", "A step has failed. See: scmt nodes"),
                    new Usual(
                            "change-held",
                            "held_changes>0",
                            "A changed step failed on two nodes, so the rest do not get it. See: scmt nodes"),
                    new Usual(
                            "link-errors",
                            "link_errors>=" + RISING_ERRORS,
                            "A cable has rising errors. Find it with: scmt network"),
                    new Usual("hot", "temp>80 for 30s", "Too hot. Add a heat sink or a fan."),
                    new Usual(
                            "under-voltage",
                            "undervoltage>0",
                            "Low voltage. Use a stronger power supply, and a shorter, thicker cable."),
                    new Usual("disk-full", "disk>90", "The root file system is almost full. See: scmt doctor"),
                    new Usual(
                            "read-only",
                            "readonly>0",
                            "The root file system is not writable, as when a card wears out."),
                    new Usual(
                            "shared-copies",
                            "shared_copies<2 for 1m",
                            "Files in /cluster have fewer than two copies. See: scmt doctor master"),
                    new Usual(
                            "shared-full",
                            "shared_disk>90",
                            "The replicated /cluster is almost full. See: scmt doctor master"))
            .collect(Collectors.toUnmodifiableMap(Usual::name, usual -> usual));

    /** Returns the default rules by name. The settings can override them. */
    public static SortedMap<String, String> usual() {
        SortedMap<String, String> rules = new TreeMap<>();
        USUAL.forEach((name, usual) -> rules.put(name, usual.rule()));
        return rules;
    }

    /** Parses a rule such as "temp>70 for 5m". Returns empty for "off". */
    public static Optional<AlertRule> parse(String name, String text) {
        if (text.strip().matches("(?i)off|false|no")) {
            return Optional.empty();
        }
        if (!name.matches("[a-z0-9][a-z0-9-]{0,39}")) {
            throw Refusal.badInput("name a rule with up to 40 letters, digits and hyphens.");
        }
        String[] parts = text.strip().split("(?i)\\s+for\\s+", 2);
        return Optional.of(new AlertRule(
                name, Condition.parse(parts[0]), parts.length == 1 ? Duration.ZERO : Durations.parse(parts[1])));
    }

    /** Returns a warning about a metric that no host has. A default rule may name one that only some clusters have. */
    public Optional<String> likelyMistake(List<HostMetrics> hosts) {
        boolean isUsual = USUAL.containsKey(name) && USUAL.get(name).rule().startsWith(condition.text());
        return isUsual ? Optional.empty() : condition.likelyMistake(hosts);
    }

    /** Returns the alert's text. The node-down and step-failed rules are vague, so a known cause is used instead. */
    public String message(@Nullable String cause) {
        if (cause != null && (name.equals(NODE_DOWN) || name.equals(STEP_FAILED))) {
            return cause;
        }
        return USUAL.containsKey(name) ? USUAL.get(name).message() : "Condition met: " + condition.text() + ".";
    }
}
