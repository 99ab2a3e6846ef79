package org.scmt.daemon.master.planner;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.ledger.Trial;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;

/** A new version of a step goes to one node first, and to the rest once it has passed there. */
final class Trials {
    /** The first failure may be the board's fault. */
    private static final int FAILURES_THAT_HOLD = 2;

    private final ClusterState state;
    private final int hosts;
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    private Trials(ClusterState state, List<Task> unlimited, int hosts) {
        this.state = state;
        this.hosts = hosts;
        unlimited.forEach(this::put);
    }

    /**
     * Limits how far each task may run.
     *
     * @param tasks the tasks of one owner and one event
     * @param hosts how many hosts have that step group, including those that have finished it
     */
    static Collection<Task> limit(ClusterState state, List<Task> tasks, int hosts) {
        Trials trials = new Trials(state, tasks, hosts);
        if (!tasks.isEmpty()) {
            tasks.get(0).group().steps().forEach(trials::limitAt);
        }
        return trials.tasks.values();
    }

    private void limitAt(Step step) {
        List<Task> waiting = tasks.values().stream()
                .filter(task -> pendingIn(task, step).isPresent())
                .toList();
        // A host without the step pending has passed this version, unless hosts get different versions.
        if (waiting.isEmpty()
                || (waiting.size() < hosts
                        && !differsByHost(waiting.get(0).group().owner(), step))) {
            return;
        }
        Set<String> passed = passedVersions(waiting.get(0).group().idOf(step));
        List<Task> withPendingSteps = waiting.stream()
                .filter(task ->
                        !passed.contains(pendingIn(task, step).orElseThrow().version()))
                .toList();
        if (withPendingSteps.isEmpty()) {
            return;
        }
        List<Task> going = withPendingSteps.stream()
                .filter(task -> task.isBusy() && task.failure() == null && task.trialWait() == null)
                .toList();
        List<Task> failed =
                withPendingSteps.stream().filter(task -> hasFailed(task, step)).toList();
        // Boards that have never been ready have nothing to lose, and join faster in parallel.
        List<Task> trying =
                withPendingSteps.stream().anyMatch(this::isSetUp) ? choose(going, step, failed.size()) : going;

        TrialWait trialWait = new TrialWait(
                step,
                withPendingSteps.get(0).group().label(step),
                names(trying.isEmpty() ? failed : trying),
                trying.isEmpty());
        going.forEach(task -> put(task.stoppingAt(trialWait)));
        trying.forEach(task -> put(task.trying(pendingIn(task, step).orElseThrow())));
    }

    private List<Task> choose(List<Task> going, Step step, int failures) {
        List<Task> begun = going.stream().filter(task -> hasBegun(task, step)).toList();
        if (!begun.isEmpty() || failures >= FAILURES_THAT_HOLD) {
            return begun;
        }
        Comparator<Task> bestFirst = Comparator.comparing((Task task) -> !isSetUp(task))
                .thenComparing(task -> task.group().host().isMaster())
                .thenComparing(task -> task.obstacle() != null);
        return going.stream().min(bestFirst).stream().toList();
    }

    private static boolean differsByHost(StepOwner owner, Step step) {
        return owner.isDeclared() || step.inputs().names("SCMT_PACKAGES");
    }

    private Set<String> passedVersions(StepId id) {
        return state.ledger().values().stream()
                .map(ledger -> ledger.trials().get(id))
                .filter(trial -> trial != null && trial.passed())
                .map(Trial::version)
                .collect(Collectors.toSet());
    }

    /** Becoming unreachable counts as failing. Otherwise a step that breaks the network would reach every node. */
    private boolean hasFailed(Task task, Step step) {
        return task.pending().get(0).step().equals(step)
                && (task.failure() != null || (!task.isBusy() && hasBegun(task, step)));
    }

    private boolean hasBegun(Task task, Step step) {
        return new Trial(pendingIn(task, step).orElseThrow().version(), false)
                .equals(state.ledgerOf(task.group().host())
                        .trials()
                        .get(task.group().idOf(step)));
    }

    private boolean isSetUp(Task task) {
        Host host = task.group().host();
        return host.isMaster() || state.ledgerOf(host).hasPassed(StepOwner.CORE);
    }

    private void put(Task task) {
        tasks.put(task.group().host().target(), task);
    }

    private static Optional<Task.PendingStep> pendingIn(Task task, Step step) {
        return task.pending().stream()
                .filter(due -> due.step().name().equals(step.name()))
                .findAny();
    }

    private static List<String> names(List<Task> tasks) {
        return tasks.stream()
                .map(task -> task.group().host().name())
                .limit(FAILURES_THAT_HOLD)
                .toList();
    }
}
