package org.scmt.daemon.monitoring.history;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.io.FileUtils;
import org.scmt.api.monitoring.Series;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores the metric history of all hosts. The key is the host's id, so history survives a new card or board. */
public final class Histories implements AutoCloseable {
    public static final int CLUSTER = -1;
    public static final int STEP_SECONDS = History.STEP;
    /** Must be shorter than the time that samples stay in memory. */
    public static final Duration BATCH = Duration.ofMinutes(10);

    private static final Logger LOG = LoggerFactory.getLogger(Histories.class);
    private static final Duration LONGEST = Duration.ofDays(366);

    private final Path top;
    private final Map<Integer, History> hosts = new ConcurrentHashMap<>();

    public Histories(Path top) {
        this.top = top;
    }

    public synchronized void add(int id, Instant time, Map<String, Double> values) {
        hosts.computeIfAbsent(id, first -> new History())
                .add(time.getEpochSecond() / History.STEP * History.STEP, values);
    }

    /** Writes every minute that has ended by then. */
    public void write(Instant until) {
        hosts.keySet().forEach(id -> write(id, until.getEpochSecond() / RoundRobinFile.MINUTE * RoundRobinFile.MINUTE));
    }

    private synchronized void write(int id, long until) {
        try {
            hosts.getOrDefault(id, new History()).write(folderOf(id), until);
        } catch (IOException | RuntimeException | InternalError e) {
            // A memory-mapped file throws InternalError when the disk is full.
            LOG.warn("Cannot write the history in {}: {}", folderOf(id), e.toString());
        }
    }

    public synchronized Series read(int id, String metric, Instant now, Duration range) {
        if (!metric.matches("[a-z][a-z0-9_]{0,39}") || range.toMinutes() < 1 || range.compareTo(LONGEST) > 0) {
            throw Refusal.badInput("Name a metric, and a range from one minute to one year.");
        }
        try {
            return hosts.getOrDefault(id, new History()).read(folderOf(id), metric, now.getEpochSecond(), range);
        } catch (IOException | RuntimeException e) {
            throw Refusal.failed(
                    "The history in " + folderOf(id) + " is damaged. Delete that folder, and a new one is begun.");
        }
    }

    /** The non-standard metrics that have a history, even if the host no longer reports them. */
    public synchronized List<String> otherMetrics(int id) {
        return hosts.getOrDefault(id, new History())
                .otherMetrics(folderOf(id))
                .distinct()
                .sorted()
                .toList();
    }

    /** Doing it twice is harmless. */
    public synchronized void renumber(int from, int to) {
        if (!hosts.containsKey(from) && !Files.exists(folderOf(from))) {
            return;
        }
        forget(to);
        Optional.ofNullable(hosts.remove(from)).ifPresent(history -> hosts.put(to, history));
        if (Files.exists(folderOf(from))
                && !folderOf(from).toFile().renameTo(folderOf(to).toFile())) {
            LOG.warn("Cannot move the history in {}", folderOf(from));
        }
    }

    /** Deletes the history, so that the next board with this id starts with none. */
    public synchronized void forget(int id) {
        hosts.remove(id);
        FileUtils.deleteQuietly(folderOf(id).toFile());
    }

    private Path folderOf(int id) {
        return top.resolve(id == CLUSTER ? "cluster" : Integer.toString(id));
    }

    /** Also writes the current, incomplete minute. */
    @Override
    public void close() {
        write(Instant.now().plusSeconds(RoundRobinFile.MINUTE));
    }
}
