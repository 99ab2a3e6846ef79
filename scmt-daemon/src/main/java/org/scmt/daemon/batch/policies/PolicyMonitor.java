package org.scmt.daemon.batch.policies;

import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.stream.Collectors;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reconciler.CommandShellLookup;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.remote.shell.CommandShells;
import org.scmt.daemon.remote.shell.Scripts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Probes each node that has a policy every few seconds. Other nodes are not probed. */
public final class PolicyMonitor implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PolicyMonitor.class);
    private static final Duration PAUSE = Duration.ofSeconds(5);

    private final Policies policies;
    private final Reconciler reconciler;
    private final Monitor monitor;
    private final CommandShellLookup commandShells;
    private final String script;
    private final Timers timers = new Timers("policies");
    private final ExecutorService lookers = Timers.pool("policy", 16);
    private final Map<String, NodePolicyProbe> byMac = new ConcurrentHashMap<>();
    private volatile Map<String, Integer> ownCores = Map.of();

    /** A node's policy and its current verdict. */
    public record Terms(Policy policy, PolicyVerdict verdict) {}

    public PolicyMonitor(
            Policies policies,
            Reconciler reconciler,
            Monitor monitor,
            CommandShellLookup commandShells,
            String script) {
        this.policies = policies;
        this.reconciler = reconciler;
        this.monitor = monitor;
        this.commandShells = commandShells;
        this.script = script;
    }

    public void start() {
        timers.every(PAUSE, this::look);
    }

    public void wake() {
        timers.after(Duration.ZERO, this::look);
    }

    /** By node name: the cores that SCMT's jobs are using. */
    public void noteOwnUse(Map<String, Integer> cores) {
        ownCores = cores;
    }

    /** By node name. */
    public Map<String, Terms> terms() {
        Map<String, Terms> terms = new LinkedHashMap<>();
        for (Node node : reconciler.state().nodes()) {
            policies.of(node.host()).map(Policies.Filed::policy).ifPresent(policy -> {
                NodePolicyProbe probe = byMac.get(node.host().mac());
                boolean current = node.up() && probe != null && probe.policy().equals(policy);
                terms.put(
                        node.host().name(),
                        new Terms(policy, probe != null && current ? probe.verdict() : PolicyVerdict.UNKNOWN));
            });
        }
        return terms;
    }

    private void look() {
        List<Host> hosts = reconciler.state().nodes().stream()
                .map(Node::host)
                .filter(host -> policies.of(host).isPresent() || byMac.containsKey(host.mac()))
                .toList();
        if (hosts.isEmpty()) {
            return;
        }
        Map<String, HostMetrics> metrics =
                monitor.hosts().stream().collect(Collectors.toMap(HostMetrics::name, host -> host));
        for (Host host : hosts) {
            HostMetrics measured = metrics.get(host.name());
            if (measured != null) {
                commandShells.on(host).ifPresent(shells -> look(host, shells, measured));
            }
        }
    }

    private void look(Host host, CommandShells shells, HostMetrics measured) {
        Policy policy = policies.of(host).map(Policies.Filed::policy).orElse(null);
        if (policy == null) {
            byMac.remove(host.mac());
            lookers.execute(() -> release(host, shells));
        } else {
            NodePolicyProbe probe = byMac.compute(
                    host.mac(),
                    (mac, old) -> old != null && old.policy().equals(policy) ? old : new NodePolicyProbe(policy));
            lookers.execute(() -> probe.look(shells, script, measured, ownCores.getOrDefault(host.name(), 0)));
        }
    }

    private void release(Host host, CommandShells shells) {
        try {
            shells.run(Scripts.bash(script), PAUSE);
        } catch (IOException e) {
            LOG.warn("{} keeps its policy's niceness and folder until it reboots: {}", host.name(), e.getMessage());
        }
    }

    @Override
    public void close() {
        timers.close();
        lookers.shutdown();
    }
}
