package org.scmt.daemon.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.scmt.daemon.ledger.StepId;
import org.scmt.daemon.ledger.Trial;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.steps.Step;

/** A new version of a step goes to one node first, and to the rest once it has passed there. */
final class Trials {
    /** The first failure may be the board's fault. */
    private static final int FAILURES_THAT_HOLD = 2;

    private final World world;
    private final int hosts;
    private final Map<String, Task> tasks = new LinkedHashMap<>();

    private Trials(World world, List<Task> unlimited, int hosts) {
        this.world = world;
        this.hosts = hosts;
        unlimited.forEach(this::put);
    }

    /**
     * Says how far each task may go.
     *
     * @param tasks those of one owner and one event
     * @param hosts how many have that job, with those that have finished it
     */
    static Collection<Task> limit(World world, List<Task> tasks, int hosts) {
        Trials trials = new Trials(world, tasks, hosts);
        if (!tasks.isEmpty()) {
            tasks.get(0).job().steps().forEach(trials::limitAt);
        }
        return trials.tasks.values();
    }

    private void limitAt(Step step) {
        List<Task> owing = tasks.values().stream()
                .filter(task -> owed(task, step).isPresent())
                .toList();
        if (owing.size() < hosts || hasPassedATrial(owing.get(0), step)) {
            return;
        }
        List<Task> going = owing.stream()
                .filter(task -> task.isBusy() && task.failure() == null && task.trialWait() == null)
                .toList();
        List<Task> failed = owing.stream().filter(task -> hasFailed(task, step)).toList();
        // Boards that have never been ready have nothing to lose, and join faster side by side.
        List<Task> trying = owing.stream().anyMatch(this::isSetUp) ? choose(going, step, failed.size()) : going;

        TrialWait trialWait = new TrialWait(
                step, owing.get(0).job().label(step), names(trying.isEmpty() ? failed : trying), trying.isEmpty());
        going.forEach(task -> put(task.stoppingAt(trialWait)));
        trying.forEach(task -> put(task.trying(owed(task, step).orElseThrow())));
    }

    private List<Task> choose(List<Task> going, Step step, int failures) {
        List<Task> begun = going.stream().filter(task -> hasBegun(task, step)).toList();
        if (!begun.isEmpty() || failures >= FAILURES_THAT_HOLD) {
            return begun;
        }
        Comparator<Task> bestFirst = Comparator.comparing((Task task) -> !isSetUp(task))
                .thenComparing(task -> task.job().host().isMaster())
                .thenComparing(task -> task.obstacle() != null);
        return going.stream().min(bestFirst).stream().toList();
    }

    private boolean hasPassedATrial(Task any, Step step) {
        StepId id = any.job().idOf(step);
        Trial passed = new Trial(owed(any, step).orElseThrow().version(), true);
        return world.ledger().values().stream()
                .anyMatch(page -> passed.equals(page.trials().get(id)));
    }

    /** A node that went silent in the step counts, or a step that cuts the network would take one node after another. */
    private boolean hasFailed(Task task, Step step) {
        return task.owed().get(0).step().equals(step)
                && (task.failure() != null || (!task.isBusy() && hasBegun(task, step)));
    }

    private boolean hasBegun(Task task, Step step) {
        return new Trial(owed(task, step).orElseThrow().version(), false)
                .equals(world.page(task.job().host()).trials().get(task.job().idOf(step)));
    }

    private boolean isSetUp(Task task) {
        Host host = task.job().host();
        return host.isMaster() || world.page(host).hasPassed(Owner.CORE);
    }

    private void put(Task task) {
        tasks.put(task.job().host().target(), task);
    }

    private static Optional<Task.Owed> owed(Task task, Step step) {
        return task.owed().stream()
                .filter(due -> due.step().name().equals(step.name()))
                .findAny();
    }

    private static List<String> names(List<Task> tasks) {
        return tasks.stream()
                .map(task -> task.job().host().name())
                .limit(FAILURES_THAT_HOLD)
                .toList();
    }
}
