package org.scmt.api.monitoring;

import org.jspecify.annotations.Nullable;

/**
 * An entry in the event log.
 *
 * @param time ISO 8601 in UTC
 * @param actor the name of the token that gave a command
 */
public record EventInfo(
        String time,
        String kind,
        @Nullable String node,
        String message,
        @Nullable String actor) {}
