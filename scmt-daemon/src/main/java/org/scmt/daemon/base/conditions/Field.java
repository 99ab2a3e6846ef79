package org.scmt.daemon.base.conditions;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.EnumUtils;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.invoked.Refusal;

/** The properties of a host that a condition can test, besides its metrics. */
enum Field {
    NAME(host -> List.of(host.name())),
    PHASE(host -> List.of(host.phase()), "pending", "provisioning", "ready", "failed"),
    HEALTH(host -> List.of(host.health()), "up", "unavailable", "down", "off", "asleep"),
    DRAINED(host -> List.of(host.drained()), "true", "false"),
    GROUP(HostMetrics::groups),
    MODEL(host -> Stream.ofNullable(host.facts().model()).toList()),
    ARCH(host -> List.of(host.facts().architecture())),
    SYSTEM(host -> List.of(host.facts().system()));

    private static final Map<String, ToIntFunction<HostMetrics>> COUNTS = Map.ofEntries(
            Map.entry("id", HostMetrics::id),
            Map.entry("cores", host -> host.facts().cores()),
            Map.entry("failed_steps", HostMetrics::failedSteps),
            Map.entry("held_changes", HostMetrics::heldChanges));

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<HostMetrics, List<?>> values;

    private final String choices;

    Field(Function<HostMetrics, List<?>> values, String... choices) {
        this.values = values;
        this.choices = String.join(", ", choices);
    }

    static Optional<Field> named(String key) {
        return Optional.ofNullable(EnumUtils.getEnumIgnoreCase(Field.class, key));
    }

    /** Returns the numeric names that exist in every cluster. */
    static Stream<String> numbers() {
        return Stream.concat(
                Stream.concat(COUNTS.keySet().stream(), Stream.of(AlertRule.NODES_LOST)),
                Arrays.stream(Metric.values()).map(Metric::key));
    }

    static OptionalDouble number(String key, HostMetrics host) {
        return COUNTS.containsKey(key) ? OptionalDouble.of(COUNTS.get(key).applyAsInt(host)) : host.metric(key);
    }

    List<String> of(HostMetrics host) {
        return values.apply(host).stream().map(String::valueOf).toList();
    }

    void requirePossible(String value) {
        if (!choices.isEmpty() && !List.of(choices.split(", ", -1)).contains(value)) {
            throw Refusal.badInput(
                    name().toLowerCase(Locale.ROOT) + " is one of " + choices + ", not " + Text.quote(value) + ".");
        }
    }
}
