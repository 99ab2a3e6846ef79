package org.scmt.api.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The alert rules, the silences, the channels and the state of delivery. */
public record AlertSetup(List<Rule> rules, List<Silence> silences, List<String> channels, List<Delivery> undelivered) {
    /** The problem says why the rule cannot fire now. */
    public record Rule(
            String name,
            String condition,
            long seconds,
            @Nullable String problem) {}

    /** No rule means all rules, and no nodes means all nodes. */
    public record Silence(@Nullable String rule, @Nullable String nodes, String until) {}

    public record Delivery(
            String channel,
            String subject,
            String created,
            int attempts,
            @Nullable String error) {}
}
