package org.scmt.api.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is watched, what is hushed, and how the telling goes. */
public record AlertSetup(List<Rule> rules, List<Silence> silences, List<String> channels, List<Delivery> undelivered) {
    /** The problem is why it cannot fire now. */
    public record Rule(
            String name,
            String condition,
            long seconds,
            @Nullable String problem) {}

    /** With no rule or no nodes, it covers all of them. */
    public record Silence(@Nullable String rule, @Nullable String nodes, String until) {}

    public record Delivery(
            String channel,
            String subject,
            String created,
            int attempts,
            @Nullable String error) {}
}
