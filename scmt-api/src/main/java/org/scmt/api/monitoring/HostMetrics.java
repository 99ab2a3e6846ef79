package org.scmt.api.monitoring;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.Phase;

/**
 * A node or the master, with what was last measured on it.
 *
 * @param id 0 for the master
 * @param heldChanges counted on the master, for the whole cluster
 * @param time of the sample, or null while there is no fresh one
 * @param metrics by name. What a host has no sensor for is absent.
 * @param cluster the name of an observed cluster, or null for this cluster
 * @param stale whether that cluster is unreachable, so that this data is from when it was last seen
 */
public record HostMetrics(
        String name,
        int id,
        Phase phase,
        Health health,
        boolean drained,
        int failedSteps,
        int heldChanges,
        List<String> groups,
        Hardware facts,
        @Nullable String time,
        Map<String, Double> metrics,
        List<Port> ports,
        @Nullable String cluster,
        boolean stale) {
    public static final String ETHERNET = "Ethernet";
    public static final String INFINIBAND = "InfiniBand";

    public HostMetrics in(String observed, boolean outOfReach) {
        return copy(metrics, ports, observed, outOfReach);
    }

    public HostMetrics with(String metric, double value) {
        Map<String, Double> more = new HashMap<>(metrics);
        more.put(metric, value);
        return copy(more, ports, cluster, stale);
    }

    public HostMetrics withPorts(List<Port> changed) {
        return copy(metrics, changed, cluster, stale);
    }

    private HostMetrics copy(Map<String, Double> metrics, List<Port> ports, @Nullable String cluster, boolean stale) {
        return new HostMetrics(
                name,
                id,
                phase,
                health,
                drained,
                failedSteps,
                heldChanges,
                groups,
                facts,
                time,
                metrics,
                ports,
                cluster,
                stale);
    }

    /** The host's name, prefixed with its cluster if that is an observed one. */
    public String label() {
        return cluster == null ? name : cluster + "/" + name;
    }

    public record Hardware(@Nullable String model, String architecture, String system, int cores, int memoryMiB) {}

    /**
     * A network port, with counts since the boot and rates in bytes a second.
     *
     * @param type Ethernet or InfiniBand
     * @param speed in Mbit/s
     * @param toCluster whether it is the Ethernet port that leads to the master
     * @param remoteDevice what the cable leads to, if that is known
     * @param counters InfiniBand's, by their usual names
     */
    public record Port(
            String name,
            String type,
            long bytesIn,
            long bytesOut,
            long errors,
            @Nullable Double rateIn,
            @Nullable Double rateOut,
            @Nullable Double speed,
            boolean toCluster,
            @Nullable String remoteDevice,
            @Nullable String remotePort,
            @Nullable Map<String, Long> counters) {
        public Port cabledTo(String device, @Nullable String port, @Nullable Map<String, Long> counted) {
            return new Port(
                    name, type, bytesIn, bytesOut, errors, rateIn, rateOut, speed, toCluster, device, port, counted);
        }
    }

    public OptionalDouble metric(String key) {
        Double value = metrics.get(key);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }
}
