package org.scmt.daemon.reports;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Health;
import org.scmt.api.NodeInfo;
import org.scmt.api.Phase;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.links.Trouble;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.TrialWait;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Trigger;

/** Says how each board stands. */
public final class NodeReport {
    private final Overview overview;
    private final World world;
    private final AddressPlan plan;
    private final Map<String, List<Task>> tasksByTarget;
    private final Set<String> drained;

    public NodeReport(Overview overview) {
        this.overview = overview;
        this.world = overview.world();
        this.plan = world.settings().cluster().addresses();
        this.drained = world.nodes().stream()
                .filter(Node::drained)
                .map(node -> node.host().mac())
                .collect(Collectors.toSet());
        this.tasksByTarget = overview.tasks().stream()
                .collect(Collectors.groupingBy(task -> task.job().host().target()));
    }

    public NodeInfo of(Device device) {
        Trouble trouble = overview.picture().logins().troubles().get(device.mac());
        Host host = device.enrolment() == null ? null : Host.node(device, plan);
        Phase phase = device.isPending()
                ? Phase.PENDING
                : trouble != null && trouble.needsAdmin()
                        ? Phase.FAILED
                        : host == null
                                ? Phase.PROVISIONING
                                : phase(world.catalog().get(Owner.CORE), host);
        Map<String, Phase> plugins = new TreeMap<>();
        for (Owner plugin : world.catalog().plugins()) {
            if (host != null && world.wants(plugin, host)) {
                plugins.put(plugin.name(), phase(plugin, host));
            }
        }
        return new NodeInfo(
                host == null ? null : host.id(),
                host == null ? null : host.name(),
                device.mac().toString(),
                Objects.toString(host == null ? device.lease() : host.address(), null),
                phase,
                device.health(),
                drained.contains(device.mac().toString()),
                List.copyOf(device.marks().groups()),
                plugins,
                error(device, trouble, host));
    }

    /** A node stays ready while the core's changed steps run again. A plugin shows that it is at work. */
    Phase phase(Owner owner, Host host) {
        List<Task> tasks = tasks(host)
                .filter(task -> task.job().owner().name().equals(owner.name()))
                .filter(task ->
                        task.job().trigger() == Trigger.DEVICE_INIT || (!owner.isCore() && task.failure() != null))
                .toList();
        if (tasks.stream().anyMatch(task -> task.failure() != null)) {
            return Phase.FAILED;
        }
        return world.page(host).hasPassed(owner.name()) && (owner.isCore() || tasks.isEmpty())
                ? Phase.READY
                : Phase.PROVISIONING;
    }

    private @Nullable String error(Device device, @Nullable Trouble trouble, @Nullable Host host) {
        if (trouble != null && (trouble.needsAdmin() || device.health() == Health.UNAVAILABLE)) {
            return trouble.getMessage();
        }
        if (device.health() == Health.DOWN) {
            return "It does not answer; check its power and its cable.";
        }
        if (host == null) {
            return null;
        }
        return Optional.ofNullable(overview.picture()
                        .faults()
                        .get(requireNonNull(device.enrolment()).serial()))
                .map(Wear.Fault::sentence)
                .or(() -> tasks(host).flatMap(task -> task.complaint().stream()).findFirst())
                .or(() -> tasks(host)
                        .map(Task::trialWait)
                        .filter(wait -> wait != null && wait.isHeld())
                        .map(TrialWait::complaint)
                        .findFirst())
                .or(() -> world.catalog().get(Owner.CORE).problems().stream().findFirst())
                .or(() -> tasks(host)
                        .map(Task::obstacle)
                        .filter(Objects::nonNull)
                        .filter(obstacle -> !obstacle.passing() && device.health() == Health.UP)
                        .map(obstacle -> "It " + obstacle.reason())
                        .findFirst())
                .orElse(null);
    }

    private Stream<Task> tasks(Host host) {
        return tasksByTarget.getOrDefault(host.target(), List.of()).stream();
    }
}
