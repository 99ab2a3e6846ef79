package org.scmt.daemon.master.reports;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Problem;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.LoginFailure;

/** Compares successive ClusterStatus values for one client, and reports what has changed on each host. */
public final class ProgressReport {
    private final WorkFilter followed;
    private Map<String, Progress> told = Map.of();
    private boolean settled;

    public ProgressReport(WorkFilter followed) {
        this.followed = followed;
    }

    /** Whether no followed step was running or about to run in the last status. */
    public boolean isSettled() {
        return settled;
    }

    public List<Progress> news(ClusterStatus status) {
        Map<String, List<Task>> tasks = status.tasks().stream()
                .filter(task -> followed.covers(task.group()))
                .collect(Collectors.groupingBy(task -> task.group().host().name()));
        Map<String, String> running = new HashMap<>();
        status.running().stream()
                .filter(step -> followed.covers(step.group()))
                .forEach(step -> running.merge(
                        step.group().host().name(),
                        step.group().label(step.step()),
                        (one, other) -> one.compareTo(other) < 0 ? one : other));

        Map<String, Progress> now = new LinkedHashMap<>();
        now.put(
                Host.MASTER,
                steps(
                        Host.MASTER,
                        tasks.getOrDefault(Host.MASTER, List.of()),
                        running.get(Host.MASTER),
                        true,
                        problems(status.state())));
        for (Device device : status.devices()) {
            String name = device.label(status.plan());
            now.put(
                    name,
                    login(name, device, status.snapshot().logins())
                            .orElseGet(() -> steps(
                                    name,
                                    tasks.getOrDefault(name, List.of()),
                                    running.get(name),
                                    device.health() == Health.UP,
                                    refusals(status, device))));
        }
        settled = !status.listsPending()
                && now.values().stream().noneMatch(host -> host.state() == Progress.State.WORKING);

        List<Progress> news = new ArrayList<>();
        told.keySet().stream()
                .filter(name -> !now.containsKey(name))
                .forEach(name -> news.add(new Progress(name, Progress.State.GONE, 0, 0, null, List.of())));
        now.values().stream()
                .filter(host -> !host.equals(told.get(host.host())))
                .forEach(news::add);
        told = now;
        return news;
    }

    /** Returns the hosts that are still busy. */
    public List<String> working() {
        return told.values().stream()
                .filter(host -> host.state() == Progress.State.WORKING)
                .map(Progress::host)
                .toList();
    }

    private Optional<Progress> login(String name, Device device, Connector.Status logins) {
        LoginFailure failure = logins.loginFailures().get(device.mac());
        if (followed.coversLoginOf(device.mac())
                && device.health() == Health.UP
                && !logins.linked().test(device.mac())) {
            return Optional.of(
                    new Progress(name, Progress.State.WORKING, done(name), total(name), "reconnecting", List.of()));
        }
        if (!followed.coversLoginOf(device.mac())
                || device.health() == Health.UP
                || logins.restarting().contains(device.mac())) {
            return Optional.empty();
        }
        if (logins.loggingIn().contains(device.mac())) {
            return Optional.of(new Progress(name, Progress.State.WORKING, 0, 0, "logging in", List.of()));
        }
        // A user who selected this board wants to know that it is unreachable.
        if (failure != null && (failure.needsAdmin() || followed.selection() != null)) {
            return Optional.of(new Progress(
                    name,
                    Progress.State.FAILED,
                    0,
                    0,
                    null,
                    List.of(new Progress.Failure(failure.getMessage(), List.of()))));
        }
        return device.enrolment() != null
                ? Optional.empty()
                : Optional.of(new Progress(name, Progress.State.WAITING, 0, 0, "waits for SSH", List.of()));
    }

    private List<String> problems(ClusterState clusterState) {
        return clusterState.catalog().owners().stream()
                .filter(owner -> clusterState.wants(owner)
                        && (owner.isCore()
                                || followed.covers(new StepGroup(clusterState.master(), owner, Trigger.MASTER_INIT))))
                .flatMap(owner -> owner.problems().stream().map(problem -> owner.name() + " is on hold. " + problem))
                .toList();
    }

    /** Only a client that follows the plugin by name is told. Otherwise every wait in a mixed cluster would fail. */
    private List<String> refusals(ClusterStatus status, Device device) {
        if (followed.plugins().isEmpty() || device.enrolment() == null) {
            return List.of();
        }
        Host node = Host.node(device, status.plan());
        return NodeReport.refusals(
                        status.state(),
                        node,
                        plugin -> followed.covers(new StepGroup(node, plugin, Trigger.DEVICE_INIT)))
                .map(Problem::sentence)
                .toList();
    }

    private Progress steps(String name, List<Task> tasks, @Nullable String running, boolean up, List<String> problems) {
        List<Progress.Failure> failures = new ArrayList<>();
        problems.forEach(problem -> failures.add(new Progress.Failure(problem, List.of())));
        for (Task task : tasks) {
            if (task.failure() != null && task.obstacle() == null) {
                failures.add(new Progress.Failure(
                        task.problem().orElseThrow().sentence(), task.failure().lastLines()));
            }
        }
        String stuck = tasks.stream()
                .map(Task::obstacle)
                .filter(Objects::nonNull)
                .filter(obstacle -> !obstacle.passing())
                .map(Task.Obstacle::reason)
                .findFirst()
                .orElse(null);
        // A host that is down catches up by itself. A host that is up and stuck needs an admin.
        if (stuck != null && up && failures.isEmpty()) {
            failures.add(new Progress.Failure("It " + stuck, List.of()));
        }
        boolean busy = running != null || tasks.stream().anyMatch(Task::isBusy);
        Progress.State state = busy
                ? Progress.State.WORKING
                : !failures.isEmpty()
                        ? Progress.State.FAILED
                        : stuck != null ? Progress.State.WAITING : Progress.State.DONE;

        // The plan lists only pending steps, so finished steps are counted as that list shrinks.
        int left = tasks.stream().mapToInt(task -> task.pending().size()).sum();
        int done = Math.max(done(name), total(name) - left);
        String doing = state == Progress.State.WAITING ? stuck : running != null ? running : awaitedTrial(tasks);
        return new Progress(name, state, done, done + left, doing, failures);
    }

    private static @Nullable String awaitedTrial(List<Task> tasks) {
        return tasks.stream()
                .map(Task::trialWait)
                .filter(wait -> wait != null && !wait.isHeld())
                .map(trialWait -> trialWait.obstacle().reason())
                .findFirst()
                .orElse(null);
    }

    private int done(String name) {
        return Optional.ofNullable(told.get(name)).map(Progress::done).orElse(0);
    }

    private int total(String name) {
        return Optional.ofNullable(told.get(name)).map(Progress::total).orElse(0);
    }
}
