package org.scmt.daemon.monitoring.sources;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.federation.ClusterView;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.reconciler.ReportSteps;
import org.scmt.daemon.master.reconciler.SingleSteps;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.invoked.Refusal;

/** Runs the scripts in master.sources.d. The nodes of each are listed like those of an observed cluster. */
public final class NodeSources {
    private static final Duration BETWEEN_READINGS = Duration.ofSeconds(15);

    private static final Executor THREADS = Timers.elastic("source");

    private final Set<String> running = ConcurrentHashMap.newKeySet();
    private final ReportSteps steps;
    private final EventLog events;
    private final Map<String, Reading> readings = new ConcurrentSkipListMap<>();

    /** After a failure, the entries are those of the last good run. */
    private record Reading(
            List<SourceList.Entry> entries,
            Instant time,
            @Nullable String error) {}

    public NodeSources(ReportSteps steps, EventLog events) {
        this.steps = steps;
        this.events = events;
    }

    public void start(Timers timers) {
        timers.after(Duration.ZERO, this::read);
        timers.every(BETWEEN_READINGS, this::read);
    }

    private void read() {
        Map<String, SingleSteps.Found> readers = new HashMap<>();
        steps.lanes()
                .find(steps.reconciler().state().master(), Trigger.MASTER_SOURCES, null)
                .forEach(reader -> readers.put(reader.name().replaceAll("[^a-z0-9-]", "-"), reader));
        readings.keySet().retainAll(readers.keySet());
        readers.forEach((name, reader) -> {
            // A source that hangs delays no other.
            if (running.add(name)) {
                THREADS.execute(() -> {
                    try {
                        readings.put(name, read(name, reader));
                    } finally {
                        running.remove(name);
                    }
                });
            }
        });
    }

    private Reading read(String name, SingleSteps.Found reader) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        try {
            return new Reading(
                    SourceList.parse(steps.read("source-" + name, reader, ReportSteps.NO_OPTIONS)), now, null);
        } catch (Refusal refusal) {
            Reading earlier = readings.getOrDefault(name, new Reading(List.of(), now, null));
            String error = "The source " + name + " failed: " + refusal.getMessage();
            if (earlier.error() == null) {
                events.add(EventLog.Kind.WARNING, Host.MASTER, error);
            }
            return new Reading(earlier.entries(), earlier.time(), error);
        }
    }

    public List<ClusterView> views() {
        return readings.entrySet().stream()
                .map(source -> view(source.getKey(), source.getValue()))
                .toList();
    }

    private static ClusterView view(String name, Reading reading) {
        List<NodeInfo> nodes = new ArrayList<>();
        List<HostMetrics> hosts = new ArrayList<>();
        String time = reading.time().toString();
        for (SourceList.Entry entry : reading.entries()) {
            int id = nodes.size() + 1;
            nodes.add(new NodeInfo(
                    id,
                    entry.name(),
                    "",
                    null,
                    Phase.READY,
                    entry.health(),
                    false,
                    List.of(),
                    Map.of(),
                    reading.error()));
            // The node query works out the available processors from this metric.
            Map<String, Double> metrics = entry.health() != Health.UP || entry.installed() == 0
                    ? Map.of()
                    : Map.of(Metric.CPU.key(), 100 - 100.0 * entry.available() / entry.installed());
            hosts.add(new HostMetrics(
                    entry.name(),
                    id,
                    Phase.READY,
                    entry.health(),
                    false,
                    0,
                    0,
                    List.of(),
                    new HostMetrics.Hardware(null, "", "", entry.installed(), 0),
                    time,
                    metrics,
                    List.of(),
                    null,
                    false));
        }
        return new ClusterView(
                new ClusterCalls.Head(name, "", null, time, reading.error() != null, false, reading.error()),
                nodes,
                hosts,
                List.of());
    }
}
