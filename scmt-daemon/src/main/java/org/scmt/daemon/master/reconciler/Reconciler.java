package org.scmt.daemon.master.reconciler;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.PendingSteps;
import org.scmt.daemon.master.planner.Planner;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.TrialWait;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The control loop. After any change it plans the whole cluster again, and gives each idle lane its first task that can
 * run. It holds no state that a restart could lose.
 */
public final class Reconciler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration LONGEST_READ = Duration.ofMinutes(1);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);

    private final StateReader reader;
    private final TaskRunner runner;
    private final ShellLookup shells;
    private final ChangeSignal changes;
    private final ExecutorService workers = Timers.elastic("lane");
    private final HostListDebouncer listDebouncer = new HostListDebouncer();

    private final MemberUpdateLimiter limiter = new MemberUpdateLimiter();
    private final Map<String, Turn> turns = new HashMap<>();
    private final Map<StepGroup.Key, Retry> retries = new HashMap<>();
    private long rounds;
    private @Nullable ClusterStatus status;
    private @Nullable PendingSteps pending;

    /** The task and the step that a lane is running. */
    private record Turn(Task task, AtomicReference<@Nullable Step> step) {}

    private record Retry(int failures, Deadline due) {}

    public Reconciler(StateReader reader, TaskRunner runner, ShellLookup shells, ChangeSignal changes) {
        this.reader = reader;
        this.runner = runner;
        this.shells = shells;
        this.changes = changes;
    }

    public void start() {
        workers.execute(this::loop);
    }

    /**
     * Returns the latest plan. It waits until the planner's thread has seen every change made before this call, but
     * never plans or starts a step itself.
     */
    public synchronized ClusterStatus status() {
        Deadline limit = Deadline.after(LONGEST_READ);
        long stale = changes.isPending() ? rounds : -1;
        try {
            while ((rounds == stale || status == null) && !workers.isShutdown() && !limit.hasPassed()) {
                wait(TICK.toMillis());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        return Optional.ofNullable(status)
                .orElseThrow(
                        () -> new Refusal(Refusal.Code.BUSY, "The daemon has no plan yet. See: journalctl -u scmtd"));
    }

    public ClusterState state() {
        return status().state();
    }

    private synchronized void planIfChanged() {
        try {
            if (!workers.isShutdown() && changes.take()) {
                status = review();
            }
        } finally {
            rounds++;
            notifyAll();
        }
    }

    /** Changes several stores atomically, so that no plan sees only some of the changes. */
    public synchronized void atOnce(Runnable change) {
        change.run();
        wake();
    }

    /** Call this after a change to the ledger. The other stores signal their own changes. */
    public void wake() {
        changes.run();
    }

    private void loop() {
        while (!workers.isShutdown()) {
            try {
                changes.await(TICK.dividedBy(2));
                long start = System.nanoTime();
                if (isWaitingForTime()) {
                    wake();
                }
                planIfChanged();
                // However large the cluster, planning takes at most a fifth of a core.
                Timers.sleep(Duration.ofNanos(Math.min(4 * (System.nanoTime() - start), TICK.toNanos())));
            } catch (RuntimeException | InterruptedException e) {
                LOG.error("Planning failed", e);
                Timers.sleep(TICK);
                wake();
            }
        }
    }

    private synchronized boolean isWaitingForTime() {
        return limiter.endThoseOver()
                || listDebouncer.isHolding()
                || retries.values().stream().anyMatch(retry -> retry.due().hasPassed());
    }

    private ClusterStatus review() {
        StateReader.Snapshot snapshot = reader.take();
        ClusterState state = snapshot.state();
        boolean joining = !snapshot.logins().loggingIn().isEmpty()
                || turns.values().stream().anyMatch(turn -> turn.task().group().trigger() == Trigger.DEVICE_INIT);
        HostLists lists = listDebouncer.publish(HostLists.of(state), joining);
        if (!joining || (status != null && status.hostLists().losesMemberIn(lists))) {
            limiter.endAll();
        }
        pending = new PendingSteps(state, lists, pending);
        List<Task> tasks = Planner.plan(pending);
        retries.keySet()
                .retainAll(tasks.stream()
                        .filter(task -> task.failure() != null && task.obstacle() == null)
                        .map(task -> task.group().key())
                        .collect(Collectors.toSet()));
        dispatch(tasks, state, lists);

        ClusterStatus next =
                new ClusterStatus(snapshot, lists, listDebouncer.isHolding(), tasks, running(false), running(true));
        List<TrialWait> told = status == null ? List.of() : status.held();
        next.held().stream().filter(trialWait -> !told.contains(trialWait)).forEach(runner::tellOf);
        return next;
    }

    private List<ClusterStatus.Running> running(boolean afterFailure) {
        return turns.values().stream()
                .filter(turn -> (turn.task().failure() != null) == afterFailure)
                .flatMap(turn -> Stream.ofNullable(turn.step().get())
                        .map(step -> new ClusterStatus.Running(turn.task().group(), step)))
                .toList();
    }

    private void dispatch(List<Task> tasks, ClusterState state, HostLists lists) {
        long room = state.settings().steps().parallel()
                - turns.values().stream()
                        .filter(turn -> turn.task().group().runsOnNode())
                        .count();
        // New work runs before retries.
        for (Task task : tasks.stream()
                .sorted(Comparator.comparing(task -> task.failure() != null))
                .toList()) {
            StepGroup group = task.group();
            Retry retry = retries.get(group.key());
            if (task.obstacle() != null
                    || turns.containsKey(group.lane())
                    || limiter.holds(group)
                    || (retry != null && !retry.due().hasPassed())
                    || (group.runsOnNode() && room <= 0)) {
                continue;
            }
            ShellLookup.Access access = shells.to(group.host()).orElse(null);
            if (access != null) {
                Turn turn = new Turn(
                        task,
                        new AtomicReference<>(task.pending().stream()
                                .map(Task.PendingStep::step)
                                .findFirst()
                                .orElse(null)));
                LOG.debug(
                        "Starting {} of {} on {}",
                        group.trigger().directory(),
                        group.owner().name(),
                        group.host().name());
                turns.put(group.lane(), turn);
                room -= group.runsOnNode() ? 1 : 0;
                List<Task> emptyTasks = emptyTasksAfter(task, tasks);
                workers.execute(() -> work(turn, emptyTasks, state, lists, access));
            }
        }
    }

    /** Announcements with no step are only recorded. They are batched, or each node would cost one plan. */
    private static List<Task> emptyTasksAfter(Task first, List<Task> tasks) {
        return first.group().subject() == null || !first.pending().isEmpty()
                ? List.of()
                : tasks.stream()
                        .filter(task -> task.group().trigger() == first.group().trigger()
                                && task.group().lane().equals(first.group().lane()))
                        .filter(task -> task.pending().isEmpty() && task.obstacle() == null && !task.equals(first))
                        .toList();
    }

    private void work(
            Turn turn, List<Task> emptyTasks, ClusterState state, HostLists lists, ShellLookup.Access access) {
        TaskRunner.Ending ending = TaskRunner.Ending.INTERRUPTED;
        try {
            ending = runner.run(
                    turn.task(),
                    state,
                    lists,
                    access,
                    step -> {
                        turn.step().set(step);
                        changes.noteProgress();
                    },
                    () -> reader.stillHolds(state, turn.task().group()));
            emptyTasks.forEach(runner::note);
            Timers.sleep(ending == TaskRunner.Ending.INTERRUPTED ? TICK : Duration.ZERO);
        } catch (RuntimeException e) {
            // When the daemon stops, the database closes while lanes still run. Their steps run again later.
            if (!workers.isShutdown()) {
                LOG.error("Could not run {}", turn.task().group().key(), e);
            }
            Timers.sleep(FIRST_RETRY);
        } finally {
            // The master's shells cost little to open, and an idle one would outlive its plugin.
            if (!turn.task().group().runsOnNode()) {
                access.shells().closeLane(turn.task().group().lane());
            }
            release(turn.task().group(), ending, state.nodes().size());
        }
    }

    private synchronized void release(StepGroup group, TaskRunner.Ending ending, int nodes) {
        turns.remove(group.lane());
        if (ending == TaskRunner.Ending.ADVANCED) {
            limiter.begin(group, nodes);
        }
        if (ending == TaskRunner.Ending.FAILED) {
            Retry before = retries.get(group.key());
            int failures = before == null ? 1 : before.failures() + 1;
            retries.put(group.key(), new Retry(failures, Deadline.backOff(failures, FIRST_RETRY, LONGEST_RETRY)));
        }
        wake();
    }

    @Override
    public void close() {
        workers.shutdown();
    }
}
