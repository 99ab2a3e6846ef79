package org.scmt.daemon.monitoring.metrics;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.conditions.Metric;

/** Turns one host's samples into readings. A missing or invalid value is left out, not reported as zero. */
public final class MetricCalculator {
    public static final int MAX_OWN = 32;
    private static final Duration OWN_LIFE = Duration.ofMinutes(1);
    private static final Pattern OWN =
            Pattern.compile("\\s*([A-Za-z][\\w.-]{0,39})\\s+([-+]?[0-9.]{1,20}(?:[eE][-+]?[0-9]{1,2})?)\\s*");
    private static final Pattern FLAGS = Pattern.compile("throttled=0x(\\p{XDigit}{1,8})");
    private static final int SECTOR_BYTES = 512;

    private final Map<String, Own> own = new HashMap<>();
    private final CounterRates counters = new CounterRates();
    private String[] space = {};
    private String firmware = "";
    private long lastFlags = -1;
    private boolean hasDipped;
    private boolean refusesWrites;
    private Map<String, Double> values = new TreeMap<>();

    private record Own(double value, Deadline stale) {}

    /** Takes any line of the sampler. Only a sample gives a reading. */
    public Optional<Reading> hear(String kind, String text) {
        switch (kind) {
            case "sample" -> {
                return Optional.of(read(Sample.parse(text)));
            }
            case "space" -> space = Sample.words(text);
            case "firmware" -> firmware = text;
            // After disk errors, ext4 may stay mounted read-write. So only a test write shows the fault.
            case "probe" -> refusesWrites = text.contains("fault read-only");
            case "own" ->
                Arrays.stream(text.split("\\|", -1))
                        .map(OWN::matcher)
                        .filter(Matcher::matches)
                        .forEach(this::noteOwn);
            default -> {}
        }
        return Optional.empty();
    }

    private void noteOwn(Matcher line) {
        String name = line.group(1).toLowerCase(Locale.ROOT).replace('-', '_').replace('.', '_');
        double value = NumberUtils.toDouble(line.group(2), Double.NaN);
        if (Double.isFinite(value) && Metric.named(name).isEmpty() && (own.size() < MAX_OWN || own.containsKey(name))) {
            own.put(name, new Own(value, Deadline.after(OWN_LIFE)));
        }
    }

    private Reading read(Sample sample) {
        values = new TreeMap<>();
        own.values().removeIf(metric -> metric.stale().hasPassed());
        own.forEach((name, metric) -> values.put(name, metric.value()));
        counters.advance(sample.first("uptime"));
        put(Metric.UPTIME, Math.floor(sample.first("uptime")));
        put(Metric.LOAD, sample.first("load"));
        put(Metric.READONLY, refusesWrites ? 1 : sample.first("readonly"));
        readProcessor(sample);
        readMemory(sample);
        readDisks(sample);
        readSensors(sample);
        readPower(sample);
        return new Reading(
                Instant.now().truncatedTo(ChronoUnit.SECONDS), values, new Ports(sample, counters, this::put).read());
    }

    private void readProcessor(Sample sample) {
        String[] times = Sample.words(sample.lines("cpu").stream().findFirst().orElse(""));
        // The columns after the eighth are counted in the first two already.
        DoubleStream columns = IntStream.rangeClosed(1, 8).mapToDouble(at -> Sample.number(times, at));
        double all = counters.rate("cpu", columns.sum());
        double idle = counters.rate("idle", Sample.number(times, 4) + Sample.number(times, 5));
        put(Metric.CPU, Math.max(0, 100 * (all - idle) / all));
        put(Metric.IOWAIT, 100 * counters.rate("iowait", Sample.number(times, 5)) / all);
    }

    private void readMemory(Sample sample) {
        double memory = memory(sample, "MemTotal:", Metric.MEMORY_TOTAL);
        put(Metric.MEMORY, 100 * (memory - memory(sample, "MemAvailable:", Metric.MEMORY_AVAILABLE)) / memory);
        double swap = memory(sample, "SwapTotal:", Metric.SWAP_TOTAL);
        put(Metric.SWAP, 100 * (swap - memory(sample, "SwapFree:", Metric.SWAP_FREE)) / swap);
    }

    /** Reports a line of /proc/meminfo as that metric, and returns its bytes. */
    private double memory(Sample sample, String name, Metric metric) {
        double bytes = sample.lines("memory").stream()
                .filter(line -> line.startsWith(name))
                .mapToDouble(line -> 1024 * Sample.number(Sample.words(line), 1))
                .findFirst()
                .orElse(Double.NaN);
        put(metric, bytes);
        return bytes;
    }

    private void readDisks(Sample sample) {
        double block = Sample.number(space, 0);
        double used = Sample.number(space, 1) - Sample.number(space, 2);
        put(Metric.DISK_TOTAL, block * Sample.number(space, 1));
        put(Metric.DISK_FREE, block * Sample.number(space, 3));
        // As in df, the space reserved for root does not count as free.
        put(Metric.DISK, 100 * used / (used + Sample.number(space, 3)));
        if (!sample.lines("disk").isEmpty()) {
            String disks = " of " + sample.lines("disk").size();
            double read = sample.column("disk", 2).sum();
            double written = sample.column("disk", 6).sum();
            put(Metric.DISK_READ, SECTOR_BYTES * counters.rate("read" + disks, read));
            put(Metric.DISK_WRITE, SECTOR_BYTES * counters.rate("written" + disks, written));
        }
    }

    private void readSensors(Sample sample) {
        // Old Odroid kernels report degrees, and an unconnected sensor reports invalid values.
        sample.column("temp", 0)
                .map(heat -> Math.abs(heat) < 200 ? heat : heat / 1000)
                .filter(heat -> heat > 0 && heat < 150)
                .max()
                .ifPresent(heat -> put(Metric.TEMP, heat));
        sample.column("clock", 0).max().ifPresent(kilohertz -> put(Metric.CLOCK, kilohertz / 1000));
    }

    /** A Raspberry Pi's kernel reports each voltage dip. The other flags are read from firmware once a minute. */
    private void readPower(Sample sample) {
        double alarm = sample.first("undervoltage");
        put(Metric.UNDERVOLTAGE, alarm);
        hasDipped |= alarm > 0;
        Matcher flags = FLAGS.matcher(firmware);
        if (flags.matches()) {
            long bits = Long.parseLong(flags.group(1), 16);
            if (Double.isNaN(alarm)) {
                // A short dip shows only in the sticky bit.
                put(Metric.UNDERVOLTAGE, (bits & 1) != 0 || (bits & ~lastFlags & 0x10000) != 0 ? 1 : 0);
            }
            lastFlags = bits;
            hasDipped |= (bits & 0x10000) != 0;
            put(Metric.THROTTLED, (bits & 0xe) != 0 ? 1 : 0);
            put(Metric.THROTTLED_SEEN, (bits & 0xe0000) != 0 ? 1 : 0);
        }
        if (hasDipped || flags.matches()) {
            put(Metric.UNDERVOLTAGE_SEEN, hasDipped ? 1 : 0);
        }
    }

    private void put(Metric metric, double value) {
        double rounded = Math.rint(value * 100) / 100;
        if (Double.isFinite(rounded) && value >= 0) {
            values.put(metric.key(), rounded);
        }
    }
}
