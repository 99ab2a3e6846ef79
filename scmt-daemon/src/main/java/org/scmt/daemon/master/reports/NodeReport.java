package org.scmt.daemon.master.reports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.Planner;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.TrialWait;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.links.LoginFailure;

/** Reports each board's status. */
public final class NodeReport {
    private final ClusterStatus status;
    private final ClusterState state;
    private final AddressPlan plan;
    private final Map<String, List<Task>> tasksByTarget;
    private final Set<String> drained;

    public NodeReport(ClusterStatus status) {
        this.status = status;
        this.state = status.state();
        this.plan = state.settings().cluster().addresses();
        this.drained = state.nodes().stream()
                .filter(Node::drained)
                .map(node -> node.host().mac())
                .collect(Collectors.toSet());
        this.tasksByTarget = status.tasks().stream()
                .collect(Collectors.groupingBy(task -> task.group().host().target()));
    }

    public NodeInfo of(Device device) {
        LoginFailure failure = status.snapshot().logins().loginFailures().get(device.mac());
        Host host = device.enrolment() == null ? null : Host.node(device, plan);
        Phase phase = device.isPending()
                ? Phase.PENDING
                : failure != null && failure.needsAdmin()
                        ? Phase.FAILED
                        : host == null
                                ? Phase.PROVISIONING
                                : phase(state.catalog().get(StepOwner.CORE), host);
        Map<String, Phase> plugins = new TreeMap<>();
        for (StepOwner plugin : state.catalog().plugins()) {
            if (host != null
                    && (state.wants(plugin, host)
                            || Planner.refusal(state, plugin, host).isPresent())) {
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
                List.copyOf(device.labels().groups()),
                plugins,
                problemOf(device).map(Problem::sentence).orElse(null));
    }

    /** A node stays ready while the core's changed steps run again. A plugin is shown as in progress. */
    Phase phase(StepOwner owner, Host host) {
        List<Task> tasks = tasks(host)
                .filter(task -> task.group().owner().name().equals(owner.name()))
                .filter(task ->
                        task.group().trigger() == Trigger.DEVICE_INIT || (!owner.isCore() && task.failure() != null))
                .toList();
        if (tasks.stream().anyMatch(task -> task.failure() != null) || !Planner.suits(state, owner, host)) {
            return Phase.FAILED;
        }
        return state.ledgerOf(host).hasPassed(owner.name()) && (owner.isCore() || tasks.isEmpty())
                ? Phase.READY
                : Phase.PROVISIONING;
    }

    /** Returns the board's first problem, if it has any. */
    public Optional<Problem> problemOf(Device device) {
        if (device.health().isOffOnPurpose()) {
            return Optional.empty();
        }
        LoginFailure login = status.snapshot().logins().loginFailures().get(device.mac());
        if (login != null && (login.needsAdmin() || device.health() == Health.UNAVAILABLE)) {
            return Optional.of(login.problem());
        }
        if (device.health() == Health.DOWN) {
            return Optional.of(new Problem("It does not answer", "check its power and its cable."));
        }
        if (device.enrolment() == null) {
            return Optional.empty();
        }
        Host host = Host.node(device, plan);
        return Optional.ofNullable(
                        status.snapshot().faults().get(device.enrolment().serial()))
                .map(DiskHealth.Fault::problem)
                .or(() -> tasks(host).flatMap(task -> task.problem().stream()).findFirst())
                .or(() -> tasks(host)
                        .map(Task::trialWait)
                        .filter(wait -> wait != null && wait.isHeld())
                        .map(TrialWait::problem)
                        .findFirst())
                .or(() -> state.catalog().get(StepOwner.CORE).problems().stream()
                        .map(text -> new Problem(text, ""))
                        .findFirst())
                .or(() -> tasks(host)
                        .map(Task::obstacle)
                        .filter(Objects::nonNull)
                        .filter(obstacle -> !obstacle.passing() && device.health() == Health.UP)
                        .map(obstacle -> new Problem("It " + obstacle.reason(), ""))
                        .findFirst())
                .or(() -> refusals(state, host, plugin -> true).findFirst());
    }

    /** A plugin comes before those that it requires, because it is the one that the admin named. */
    static Stream<Problem> refusals(ClusterState state, Host node, Predicate<StepOwner> chosen) {
        List<StepOwner> plugins = new ArrayList<>(state.catalog().plugins());
        Collections.reverse(plugins);
        return plugins.stream().filter(chosen).flatMap(plugin -> Planner.refusal(state, plugin, node).stream());
    }

    private Stream<Task> tasks(Host host) {
        return tasksByTarget.getOrDefault(host.target(), List.of()).stream();
    }
}
