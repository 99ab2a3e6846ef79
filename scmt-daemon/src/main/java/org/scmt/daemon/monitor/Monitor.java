package org.scmt.daemon.monitor;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.scmt.api.Health;
import org.scmt.api.HostMetrics;
import org.scmt.api.NodeInfo;
import org.scmt.api.Phase;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Facts;
import org.scmt.daemon.devices.Marks;
import org.scmt.daemon.history.Histories;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.metrics.Metric;
import org.scmt.daemon.metrics.Reading;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.reports.NodeReport;

/** Says how each host is doing, and every five seconds tells the history and whoever listens. */
public final class Monitor implements AutoCloseable {
    private final Reconciler reconciler;
    private final Samplers samplers;
    private final Histories histories;
    private final Timers timers = new Timers("monitor");
    private final Timers writer = new Timers("history");
    private Set<Integer> knownIds = Set.of();
    private long lastRound;

    public Monitor(Reconciler reconciler, Samplers samplers, Histories histories) {
        this.reconciler = reconciler;
        this.samplers = samplers;
        this.histories = histories;
    }

    public void start(Consumer<List<HostMetrics>> listener) {
        // Twice in each step of the history, so that none is missed.
        timers.every(Duration.ofMillis(Histories.STEP_SECONDS * 1000 / 2 - 100), () -> look(listener));
        writer.every(Histories.BATCH, () -> histories.write(Instant.now().minusSeconds(Histories.STEP_SECONDS)));
    }

    private void look(Consumer<List<HostMetrics>> listener) {
        samplers.tend(reconciler.overview().world());
        Instant now = Instant.now();
        if (now.getEpochSecond() / Histories.STEP_SECONDS != lastRound) {
            lastRound = now.getEpochSecond() / Histories.STEP_SECONDS;
            List<HostMetrics> hosts = hosts();
            record(hosts, now);
            listener.accept(hosts);
        }
    }

    private void record(List<HostMetrics> hosts, Instant now) {
        Set<Integer> ids = hosts.stream().map(HostMetrics::id).collect(Collectors.toSet());
        knownIds.stream().filter(id -> !ids.contains(id)).forEach(histories::forget);
        knownIds = ids;
        hosts.forEach(host -> histories.add(host.id(), now, host.metrics()));
        List<HostMetrics> nodes = hosts.stream().filter(host -> host.id() > 0).toList();
        Map<String, Double> totals =
                Metric.totals(nodes.stream().map(HostMetrics::metrics).toList());
        totals.put("nodes_up", (double)
                nodes.stream().filter(node -> node.health() == Health.UP).count());
        histories.add(Histories.CLUSTER, now, totals);
    }

    /** The master, and then the nodes by id. It asks no host. */
    public List<HostMetrics> hosts() {
        Overview overview = reconciler.overview();
        Map<String, Long> failures = overview.tasks().stream()
                .filter(task -> task.failure() != null)
                .collect(Collectors.groupingBy(task -> task.job().host().name(), Collectors.counting()));
        NodeReport report = new NodeReport(overview);
        World world = overview.world();
        Phase master = failures.containsKey(Host.MASTER)
                ? Phase.FAILED
                : world.page(world.master()).hasPassed(Owner.CORE) ? Phase.READY : Phase.PROVISIONING;
        List<HostMetrics> hosts = new ArrayList<>(List.of(describe(
                world.master().asNode(),
                master,
                Health.UP,
                Marks.NONE,
                failures,
                overview.held().size())));
        for (Device device : overview.picture().devices()) {
            if (device.enrolment() != null) {
                NodeInfo node = report.of(device);
                hosts.add(describe(
                        Host.node(device, overview.plan()),
                        node.phase(),
                        device.health(),
                        device.marks().withDrained(node.drained()),
                        failures,
                        0));
            }
        }
        return hosts;
    }

    /** What "scmt nodes" says of each node that is on the network and in trouble. */
    public Map<String, String> causes() {
        Overview overview = reconciler.overview();
        NodeReport report = new NodeReport(overview);
        Map<String, String> causes = new HashMap<>();
        for (Device device : overview.picture().devices()) {
            String name = device.label(overview.plan());
            if (device.enrolment() != null && device.isPending()) {
                causes.put(
                        name,
                        "It is not recognised any more, and waits for approval. If you have changed its card: scmt approve "
                                + device.mac());
            } else if (device.enrolment() != null && device.health() != Health.DOWN) {
                Optional.ofNullable(report.of(device).error())
                        .or(() -> Optional.of("It is on the network, but gives no login.")
                                .filter(text -> device.health() != Health.UP))
                        .ifPresent(cause -> causes.put(name, cause));
            }
        }
        return causes;
    }

    private HostMetrics describe(
            Host host, Phase phase, Health health, Marks marks, Map<String, Long> failures, int held) {
        Optional<Reading> reading = samplers.readingOf(host).filter(fresh -> health == Health.UP);
        Facts facts = host.facts();
        return new HostMetrics(
                host.name(),
                host.id(),
                phase,
                health,
                marks.drained(),
                failures.getOrDefault(host.name(), 0L).intValue(),
                held,
                List.copyOf(marks.groups()),
                new HostMetrics.Hardware(
                        facts.model(), facts.architecture(), facts.system(), facts.cores(), facts.memoryMiB()),
                reading.map(fresh -> fresh.time().toString()).orElse(null),
                reading.map(Reading::values).orElse(Map.of()),
                reading.map(Reading::ports).orElse(List.of()));
    }

    @Override
    public void close() {
        timers.close();
        writer.close();
    }
}
