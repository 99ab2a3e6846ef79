package org.scmt.api;

import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * A node or the master, with what was last measured on it.
 *
 * @param id 0 for the master
 * @param time of the sample, or null while there is no fresh one
 * @param metrics by name. What a host has no sensor for is absent.
 */
public record HostMetrics(
        String name,
        int id,
        Phase phase,
        Health health,
        boolean drained,
        int failedSteps,
        List<String> groups,
        Hardware facts,
        @Nullable String time,
        Map<String, Double> metrics,
        List<Port> ports) {
    public record Hardware(@Nullable String model, String architecture, String system, int cores, int memoryMiB) {}

    /**
     * A network port, with counts since the boot and rates in bytes a second.
     *
     * @param type Ethernet or InfiniBand
     * @param speed in Mbit/s
     */
    public record Port(
            String name,
            String type,
            long bytesIn,
            long bytesOut,
            long errors,
            @Nullable Double rateIn,
            @Nullable Double rateOut,
            @Nullable Double speed) {}

    public OptionalDouble metric(String key) {
        Double value = metrics.get(key);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
