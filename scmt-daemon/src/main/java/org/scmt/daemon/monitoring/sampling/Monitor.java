package org.scmt.daemon.monitoring.sampling;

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
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.conditions.Metric;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.NodeReport;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.monitoring.metrics.Reading;
import org.scmt.daemon.monitoring.network.NetworkMonitor;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.devices.NodeLabels;

/** Provides each host's current metrics, and passes them to the history and the listener every five seconds. */
public final class Monitor implements AutoCloseable {
    private final Reconciler reconciler;
    private final Samplers samplers;
    private final Histories histories;
    private final NetworkMonitor network;
    private final Timers timers = new Timers("monitor");
    private final Timers writer = new Timers("history");
    private Set<Integer> knownIds = Set.of();
    private long lastRound;

    public Monitor(Reconciler reconciler, Samplers samplers, Histories histories, NetworkMonitor network) {
        this.network = network;
        this.reconciler = reconciler;
        this.samplers = samplers;
        this.histories = histories;
    }

    public void start(Consumer<List<HostMetrics>> listener) {
        // Twice per history step, so that no step is missed.
        timers.every(Duration.ofMillis(Histories.STEP_SECONDS * 1000 / 2 - 100), () -> look(listener));
        writer.every(Histories.BATCH, () -> histories.write(Instant.now().minusSeconds(Histories.STEP_SECONDS)));
    }

    private void look(Consumer<List<HostMetrics>> listener) {
        samplers.startMissing(reconciler.state());
        Instant now = Instant.now();
        if (now.getEpochSecond() / Histories.STEP_SECONDS != lastRound) {
            lastRound = now.getEpochSecond() / Histories.STEP_SECONDS;
            List<HostMetrics> measured = measured();
            network.update(measured);
            List<HostMetrics> hosts = measured.stream().map(network::withCables).toList();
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

    /** The master, and then the nodes by id. Answered from memory. */
    public List<HostMetrics> hosts() {
        return measured().stream().map(network::withCables).toList();
    }

    /** The same, without what the switches add. */
    public List<HostMetrics> measured() {
        ClusterStatus status = reconciler.status();
        Map<String, Long> failures = status.tasks().stream()
                .filter(task -> task.failure() != null)
                .collect(Collectors.groupingBy(task -> task.group().host().name(), Collectors.counting()));
        NodeReport report = new NodeReport(status);
        ClusterState state = status.state();
        Phase master = failures.containsKey(Host.MASTER)
                ? Phase.FAILED
                : state.ledgerOf(state.master()).hasPassed(StepOwner.CORE) ? Phase.READY : Phase.PROVISIONING;
        List<HostMetrics> hosts = new ArrayList<>();
        int held = status.held().size();
        hosts.add(describe(state.master().asNode(), master, Health.UP, NodeLabels.NONE, failures, held));
        for (Device device : status.devices()) {
            if (device.enrolment() != null) {
                NodeInfo node = report.of(device);
                NodeLabels labels = device.labels().withDrained(node.drained());
                Host host = Host.node(device, status.plan());
                hosts.add(describe(host, node.phase(), device.health(), labels, failures, 0));
            }
        }
        return hosts;
    }

    /** What "scmt nodes" says of each node that is on the network and has a problem. */
    public Map<String, String> causes() {
        ClusterStatus status = reconciler.status();
        NodeReport report = new NodeReport(status);
        Map<String, String> causes = new HashMap<>();
        for (Device device : status.devices()) {
            String name = device.label(status.plan());
            if (device.enrolment() != null && device.isPending()) {
                causes.put(
                        name,
                        "It is not recognised any more, and waits for approval. If you have changed its card: scmt approve "
                                + device.mac());
            } else if (device.enrolment() != null && !device.health().isSilent()) {
                Optional.ofNullable(report.of(device).error())
                        .or(() -> Optional.of("It is on the network, but login fails.")
                                .filter(text -> device.health() != Health.UP))
                        .ifPresent(cause -> causes.put(name, cause));
            }
        }
        return causes;
    }

    private HostMetrics describe(
            Host host, Phase phase, Health health, NodeLabels labels, Map<String, Long> failures, int held) {
        Optional<Reading> reading = samplers.readingOf(host).filter(fresh -> health == Health.UP);
        Facts facts = host.facts();
        return new HostMetrics(
                host.name(),
                host.id(),
                phase,
                health,
                labels.drained(),
                failures.getOrDefault(host.name(), 0L).intValue(),
                held,
                List.copyOf(labels.groups()),
                new HostMetrics.Hardware(
                        facts.model(), facts.architecture(), facts.system(), facts.cores(), facts.memoryMiB()),
                reading.map(fresh -> fresh.time().toString()).orElse(null),
                reading.map(Reading::values).orElse(Map.of()),
                reading.map(Reading::ports).orElse(List.of()),
                null,
                false);
    }

    @Override
    public void close() {
        timers.close();
        writer.close();
    }
}
