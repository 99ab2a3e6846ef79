package org.scmt.daemon.monitoring.history;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.Series;

/** One host's metric history: the latest samples in memory, and the rest in a folder of round-robin files. */
final class History {
    static final int STEP = 5;
    static final Duration IN_MEMORY = Duration.ofMinutes(15);
    private static final int SLOTS = (int) IN_MEMORY.toSeconds() / STEP;
    private static final int MAX_FILES = 64;
    /** The columns of the main file, which can never change. Any other metric gets a file of its own. */
    private static final List<String> MAIN = List.of(
            "cpu",
            "iowait",
            "load",
            "memory",
            "memory_available",
            "swap",
            "disk",
            "disk_free",
            "disk_read",
            "disk_write",
            "net_in",
            "net_out",
            "net_errors",
            "link_speed",
            "temp",
            "clock",
            "undervoltage",
            "throttled",
            "readonly");

    private static final Set<String> NOT_KEPT = Set.of(
            "uptime", "memory_total", "swap_total", "swap_free", "disk_total", "undervoltage_seen", "throttled_seen");

    private final long[] times = new long[SLOTS];
    private final Map<String, double[]> recent = new HashMap<>();
    private long writtenUntil;

    /** The time is a multiple of the step. */
    void add(long time, Map<String, Double> values) {
        int slot = (int) (time / STEP % SLOTS);
        times[slot] = time;
        for (String metric : values.keySet()) {
            if (!NOT_KEPT.contains(metric) && (MAIN.contains(metric) || recent.size() < MAX_FILES)) {
                recent.computeIfAbsent(metric, first -> blank());
            }
        }
        recent.forEach((metric, ring) -> ring[slot] = values.getOrDefault(metric, Double.NaN));
    }

    private static double[] blank() {
        double[] ring = new double[SLOTS];
        Arrays.fill(ring, Double.NaN);
        return ring;
    }

    /** Writes the minutes that have ended by then, and are not written yet. */
    void write(Path folder, long until) throws IOException {
        Map<RoundRobinFile, SortedMap<Long, Map<String, Double>>> batches = new HashMap<>();
        for (String metric : recent.keySet()) {
            // A clock that was set back leaves minutes in the future, and none to write.
            means(metric, RoundRobinFile.MINUTE)
                    .subMap(Math.min(writtenUntil, until) + 1, until + 1)
                    .forEach((minute, mean) -> batches.computeIfAbsent(fileOf(folder, metric), first -> new TreeMap<>())
                            .computeIfAbsent(minute, first -> new HashMap<>())
                            .put(metric, mean));
        }
        writtenUntil = until;
        recent.keySet().removeIf(metric -> means(metric, RoundRobinFile.MINUTE).isEmpty());
        for (Map.Entry<RoundRobinFile, SortedMap<Long, Map<String, Double>>> batch : batches.entrySet()) {
            RoundRobinFile file = batch.getKey();
            if (file.metrics().equals(MAIN) || Files.exists(file.file()) || namesIn(folder).length < MAX_FILES) {
                file.add(batch.getValue());
            }
        }
    }

    private static String[] namesIn(Path folder) {
        return Objects.requireNonNullElse(folder.toFile().list(), new String[0]);
    }

    Series read(Path folder, String metric, long now, Duration range) throws IOException {
        long step = range.compareTo(IN_MEMORY) <= 0 ? STEP : RoundRobinFile.stepFor(range);
        long stored = Math.max(step, RoundRobinFile.MINUTE);
        SortedMap<Long, Double> fine = means(metric, step);
        SortedMap<Long, Double> old = fileOf(folder, metric).read(metric, stored);
        long end = step == STEP ? now - now % step : endOf(now, step);
        long start = end - range.toSeconds() / step * step;
        List<@Nullable Double> values = new ArrayList<>();
        for (long time = start; time <= end; time += step) {
            // The file has the complete rows. Memory has the finer rows and the incomplete ones.
            Double whole =
                    step == STEP && !fine.isEmpty() && time >= fine.firstKey() ? null : old.get(endOf(time, stored));
            Double value = whole != null ? whole : fine.get(time);
            values.add(value == null ? null : rounded(value));
        }
        return new Series(metric, start, step, values);
    }

    /** A mean has more digits than are worth sending. */
    private static double rounded(double value) {
        return Math.abs(value) < 1
                ? new BigDecimal(value).round(new MathContext(3)).doubleValue()
                : Math.rint(value * 1000) / 1000;
    }

    /** The metrics that have, or will get, a file of their own. */
    Stream<String> otherMetrics(Path folder) {
        Stream<String> stored = Stream.of(namesIn(folder))
                .filter(file -> file.startsWith("metric-"))
                .map(file -> StringUtils.substringBetween(file, "metric-", ".rrd"));
        return Stream.concat(stored, recent.keySet().stream())
                .filter(metric -> metric != null && !MAIN.contains(metric));
    }

    private SortedMap<Long, Double> means(String metric, long step) {
        double[] ring = recent.getOrDefault(metric, new double[0]);
        return IntStream.range(0, ring.length)
                .filter(slot -> Double.isFinite(ring[slot]))
                .boxed()
                .collect(Collectors.groupingBy(
                        slot -> endOf(times[slot], step),
                        TreeMap::new,
                        Collectors.averagingDouble(slot -> ring[slot])));
    }

    private static long endOf(long time, long step) {
        return (time + step - 1) / step * step;
    }

    private static RoundRobinFile fileOf(Path folder, String metric) {
        return MAIN.contains(metric)
                ? new RoundRobinFile(folder.resolve("main.rrd"), MAIN)
                : new RoundRobinFile(folder.resolve("metric-" + metric + ".rrd"), List.of(metric));
    }
}
