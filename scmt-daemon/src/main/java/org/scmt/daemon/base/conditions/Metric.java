package org.scmt.daemon.base.conditions;

import java.util.Arrays;
import java.util.Collection;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The built-in metrics. The history files store their names, so you may add a metric but never rename one. */
public enum Metric {
    CPU(Unit.PERCENT, Total.MEAN, "Processor time in use"),
    IOWAIT(Unit.PERCENT, Total.MEAN, "Processor time spent waiting for a disk"),
    LOAD(Unit.NONE, Total.SUM, "Load over one minute"),
    MEMORY(Unit.PERCENT, Total.MEAN, "Memory in use, without caches"),
    MEMORY_AVAILABLE(Unit.BYTES, Total.SUM, "Memory that programs could still get"),
    MEMORY_TOTAL(Unit.BYTES, Total.SUM, "All memory"),
    SWAP(Unit.PERCENT, Total.MEAN, "Swap in use"),
    SWAP_FREE(Unit.BYTES, Total.SUM, "Free swap"),
    SWAP_TOTAL(Unit.BYTES, Total.SUM, "All swap"),
    DISK(Unit.PERCENT, Total.MEAN, "How full the root file system is"),
    DISK_FREE(Unit.BYTES, Total.SUM, "Free space on the root file system"),
    DISK_TOTAL(Unit.BYTES, Total.SUM, "Size of the root file system"),
    DISK_READ(Unit.BYTES_A_SECOND, Total.SUM, "Read from all disks"),
    DISK_WRITE(Unit.BYTES_A_SECOND, Total.SUM, "Written to all disks"),
    NET_IN(Unit.BYTES_A_SECOND, Total.SUM, "Received from the network"),
    NET_OUT(Unit.BYTES_A_SECOND, Total.SUM, "Sent to the network"),
    NET_ERRORS(Unit.A_SECOND, Total.SUM, "Faulty packets"),
    LINK_SPEED(Unit.MEGABITS, Total.MEAN, "Speed of the cable to the cluster"),
    LINK_ERRORS(Unit.NONE, Total.SUM, "Errors on its cables in the last five minutes"),
    TEMP(Unit.CELSIUS, Total.HIGHEST, "The hottest sensor"),
    CLOCK(Unit.MEGAHERTZ, Total.MEAN, "Clock of the fastest core"),
    UNDERVOLTAGE(Unit.NONE, Total.SUM, "1 while the supply is too weak"),
    UNDERVOLTAGE_SEEN(Unit.NONE, Total.SUM, "1 if the supply has been too weak since the boot"),
    THROTTLED(Unit.NONE, Total.SUM, "1 while the firmware slows the processor"),
    THROTTLED_SEEN(Unit.NONE, Total.SUM, "1 if the firmware has slowed the processor since the boot"),
    READONLY(Unit.NONE, Total.SUM, "1 while the root file system is not writable"),
    IB_IN(Unit.BYTES_A_SECOND, Total.SUM, "Received by InfiniBand"),
    IB_OUT(Unit.BYTES_A_SECOND, Total.SUM, "Sent by InfiniBand"),
    IB_ERRORS(Unit.A_SECOND, Total.SUM, "InfiniBand errors"),
    UPTIME(Unit.SECONDS, Total.MEAN, "Time since the boot");

    public enum Unit {
        NONE,
        PERCENT,
        BYTES,
        BYTES_A_SECOND,
        A_SECOND,
        MEGABITS,
        MEGAHERTZ,
        CELSIUS,
        SECONDS
    }

    /** How the nodes' values are aggregated into the cluster's value. */
    enum Total {
        SUM,
        MEAN,
        HIGHEST
    }

    private static final Map<String, Metric> BY_KEY =
            Arrays.stream(values()).collect(Collectors.toMap(Metric::key, metric -> metric));

    private final String key = name().toLowerCase(Locale.ROOT);
    private final Unit unit;
    private final Total total;
    private final String meaning;

    Metric(Unit unit, Total total, String meaning) {
        this.unit = unit;
        this.total = total;
        this.meaning = meaning;
    }

    public static Optional<Metric> named(String key) {
        return Optional.ofNullable(BY_KEY.get(key));
    }

    public String key() {
        return key;
    }

    public Unit unit() {
        return unit;
    }

    public String meaning() {
        return meaning;
    }

    /** Returns the values for the whole cluster. A custom metric is averaged. */
    public static Map<String, Double> totals(Collection<Map<String, Double>> nodes) {
        Map<String, DoubleSummaryStatistics> all = new HashMap<>();
        nodes.forEach(node -> node.forEach((key, value) ->
                all.computeIfAbsent(key, first -> new DoubleSummaryStatistics()).accept(value)));
        Map<String, Double> totals = new HashMap<>();
        all.forEach((key, values) -> totals.put(
                key,
                switch (named(key).map(metric -> metric.total).orElse(Total.MEAN)) {
                    case SUM -> values.getSum();
                    case MEAN -> values.getAverage();
                    case HIGHEST -> values.getMax();
                }));
        return totals;
    }
}
