package org.scmt.daemon.monitoring.history;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.rrd4j.ConsolFun;
import org.rrd4j.DsType;
import org.rrd4j.core.Archive;
import org.rrd4j.core.RrdBackendFactory;
import org.rrd4j.core.RrdDb;
import org.rrd4j.core.RrdDef;
import org.rrd4j.core.RrdNioBackendFactory;
import org.scmt.api.base.AtomicFile;

/** A fixed-size RRD file with the means of some metrics: one a minute for a day, and coarser ones for a year. */
record RoundRobinFile(Path file, List<String> metrics) {
    static final int MINUTE = 60;
    private static final RrdBackendFactory MAPPED = new RrdNioBackendFactory(0);

    /** The step is in minutes. */
    private record Tier(int step, int rows) {}

    private static final List<Tier> TIERS =
            List.of(new Tier(1, 25 * 60), new Tier(15, 8 * 96), new Tier(60, 32 * 24), new Tier(360, 370 * 4));

    /** Adds each minute's means, keyed by its end time. Minutes older than the file's latest are dropped. */
    void add(SortedMap<Long, Map<String, Double>> minutes) throws IOException {
        if (!Files.exists(file)) {
            create(minutes.firstKey() - MINUTE);
        }
        try (RrdDb database = open()) {
            // The clock may be wrong now, so the file is kept.
            if (database.getLastUpdateTime()
                    > minutes.lastKey() + Duration.ofDays(1).toSeconds()) {
                throw new IOException(
                        file + " was last written at " + Instant.ofEpochSecond(database.getLastUpdateTime())
                                + ". Set the clock right, or delete the file");
            }
            for (Map.Entry<Long, Map<String, Double>> minute :
                    minutes.tailMap(database.getLastUpdateTime() + 1).entrySet()) {
                // Without this, the first minute after a gap would count as part of the gap.
                if (minute.getKey() - MINUTE > database.getLastUpdateTime()) {
                    database.createSample(minute.getKey() - MINUTE).update();
                }
                database.createSample(minute.getKey())
                        .setValues(metrics.stream()
                                .mapToDouble(metric -> minute.getValue().getOrDefault(metric, Double.NaN))
                                .toArray())
                        .update();
            }
        }
    }

    /** Writes a temporary file and renames it, so that a power cut leaves no partial file. */
    private void create(long start) throws IOException {
        Path draft = Files.createDirectories(requireNonNull(file.getParent())).resolve(".draft");
        RrdDef layout = new RrdDef(draft.toUri(), start, MINUTE);
        // rrd4j limits the length of names, and a metric's name may be longer.
        IntStream.range(0, metrics.size())
                .forEach(at -> layout.addDatasource("m" + at, DsType.GAUGE, 2 * MINUTE, Double.NaN, Double.NaN));
        TIERS.forEach(tier -> layout.addArchive(ConsolFun.AVERAGE, 0.999, tier.step(), tier.rows()));
        RrdDb.getBuilder().setRrdDef(layout).setBackendFactory(MAPPED).build().close();
        new AtomicFile(draft, file).commit();
    }

    /** The step, in seconds, of the tier that covers this range. */
    static long stepFor(Duration range) {
        Tier covering = TIERS.stream()
                .filter(tier -> (long) tier.step() * tier.rows() >= range.toMinutes())
                .findFirst()
                .orElse(TIERS.get(TIERS.size() - 1));
        return (long) MINUTE * covering.step();
    }

    /** A metric's known means at that step, keyed by their end time. */
    SortedMap<Long, Double> read(String metric, long step) throws IOException {
        SortedMap<Long, Double> rows = new TreeMap<>();
        if (Files.exists(file)) {
            try (RrdDb database = open()) {
                Archive archive = database.getArchive(ConsolFun.AVERAGE, (int) (step / MINUTE));
                double[] values = archive.getRobin(metrics.indexOf(metric)).getValues();
                for (int row = 0; row < values.length; row++) {
                    if (Double.isFinite(values[row])) {
                        rows.put(archive.getStartTime() + row * step, values[row]);
                    }
                }
            }
        }
        return rows;
    }

    private RrdDb open() throws IOException {
        return RrdDb.getBuilder()
                .setPath(file.toUri())
                .setBackendFactory(MAPPED)
                .build();
    }
}
