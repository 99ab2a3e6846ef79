package org.scmt.daemon.master;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Debts;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Planner;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.TrialWait;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.steps.Step;
import org.scmt.daemon.steps.Trigger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The one mechanism. After any change it plans the whole cluster afresh, and gives each idle lane its
 * first task that can run. It remembers nothing that a restart could lose.
 */
public final class Reconciler implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Reconciler.class);
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration FIRST_RETRY = Duration.ofSeconds(10);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);

    private final Survey survey;
    private final TaskRunner runner;
    private final Reach reach;
    private final Changes changes;
    private final ExecutorService workers = Timers.elastic("lane");
    private final RosterDesk desk = new RosterDesk();

    private final Rests rests = new Rests();
    private final Map<String, Turn> turns = new HashMap<>();
    private final Map<Job.Key, Retry> retries = new HashMap<>();
    private @Nullable Overview overview;
    private @Nullable Debts debts;

    /** A lane at work. */
    private record Turn(Task task, AtomicReference<@Nullable Step> step) {}

    private record Retry(int failures, Deadline due) {}

    public Reconciler(Survey survey, TaskRunner runner, Reach reach, Changes changes) {
        this.survey = survey;
        this.runner = runner;
        this.reach = reach;
        this.changes = changes;
    }

    public void start() {
        workers.execute(this::loop);
    }

    /** As of now: it shows every change that was made before this call, though a lane at work may be a few steps further. */
    public synchronized Overview overview() {
        if (changes.take() || overview == null) {
            overview = review();
        }
        return overview;
    }

    /** For changes to several stores, of which no plan may see only some. */
    public synchronized void atOnce(Runnable change) {
        change.run();
        wake();
    }

    /** For a change to the ledger. The other stores signal by themselves. */
    public void wake() {
        changes.run();
    }

    private void loop() {
        while (!workers.isShutdown()) {
            try {
                changes.await(TICK);
                long start = System.nanoTime();
                if (isWaitingForTime()) {
                    wake();
                }
                overview();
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
        return rests.endThoseOver()
                || desk.isHolding()
                || retries.values().stream().anyMatch(retry -> retry.due().hasPassed());
    }

    private Overview review() {
        Survey.Picture picture = survey.take();
        World world = picture.world();
        boolean joining = !picture.logins().loggingIn().isEmpty()
                || turns.values().stream().anyMatch(turn -> turn.task().job().trigger() == Trigger.DEVICE_INIT);
        Roster roster = desk.publish(Roster.of(world), joining);
        if (!joining || (overview != null && overview.roster().losesMemberIn(roster))) {
            rests.endAll();
        }
        debts = new Debts(world, roster, debts);
        List<Task> tasks = Planner.plan(debts);
        retries.keySet()
                .retainAll(tasks.stream()
                        .filter(task -> task.failure() != null && task.obstacle() == null)
                        .map(task -> task.job().key())
                        .collect(Collectors.toSet()));
        dispatch(tasks, world, roster);

        Overview next = new Overview(picture, roster, desk.isHolding(), tasks, running(false), running(true));
        List<TrialWait> told = overview == null ? List.of() : overview.held();
        next.held().stream().filter(trialWait -> !told.contains(trialWait)).forEach(runner::tellOf);
        return next;
    }

    private List<Overview.Running> running(boolean afterFailure) {
        return turns.values().stream()
                .filter(turn -> (turn.task().failure() != null) == afterFailure)
                .flatMap(turn -> Stream.ofNullable(turn.step().get())
                        .map(step -> new Overview.Running(turn.task().job(), step)))
                .toList();
    }

    private void dispatch(List<Task> tasks, World world, Roster roster) {
        long room = world.settings().steps().parallel()
                - turns.values().stream()
                        .filter(turn -> turn.task().job().runsOnNode())
                        .count();
        // Fresh work goes before retries.
        for (Task task : tasks.stream()
                .sorted(Comparator.comparing(task -> task.failure() != null))
                .toList()) {
            Job job = task.job();
            Retry retry = retries.get(job.key());
            if (task.obstacle() != null
                    || turns.containsKey(job.lane())
                    || rests.holds(job)
                    || (retry != null && !retry.due().hasPassed())
                    || (job.runsOnNode() && room <= 0)) {
                continue;
            }
            Reach.Access access = reach.to(job.host()).orElse(null);
            if (access != null) {
                Turn turn = new Turn(
                        task,
                        new AtomicReference<>(task.owed().stream()
                                .map(Task.Owed::step)
                                .findFirst()
                                .orElse(null)));
                turns.put(job.lane(), turn);
                room -= job.runsOnNode() ? 1 : 0;
                List<Task> formalities = formalitiesAfter(task, tasks);
                workers.execute(() -> work(turn, formalities, world, roster, access));
            }
        }
    }

    /** Announcements with no step only need noting. One turn takes them all, or each node would cost a plan. */
    private static List<Task> formalitiesAfter(Task first, List<Task> tasks) {
        return first.job().subject() == null || !first.owed().isEmpty()
                ? List.of()
                : tasks.stream()
                        .filter(task -> task.job().trigger() == first.job().trigger()
                                && task.job().lane().equals(first.job().lane()))
                        .filter(task -> task.owed().isEmpty() && task.obstacle() == null && !task.equals(first))
                        .toList();
    }

    private void work(Turn turn, List<Task> formalities, World world, Roster roster, Reach.Access access) {
        TaskRunner.Ending ending = TaskRunner.Ending.INTERRUPTED;
        try {
            ending = runner.run(
                    turn.task(),
                    world,
                    roster,
                    access,
                    step -> {
                        turn.step().set(step);
                        changes.noteProgress();
                    },
                    () -> survey.stillHolds(world, turn.task().job()));
            formalities.forEach(runner::note);
            Timers.sleep(ending == TaskRunner.Ending.INTERRUPTED ? TICK : Duration.ZERO);
        } catch (RuntimeException e) {
            // As the daemon stops, the database closes under the lanes. Their steps run again.
            if (!workers.isShutdown()) {
                LOG.error("Could not run {}", turn.task().job().key(), e);
            }
            Timers.sleep(FIRST_RETRY);
        } finally {
            // The master's shells cost little to open, and an idle one would outlive its plugin.
            if (!turn.task().job().runsOnNode()) {
                access.shells().closeLane(turn.task().job().lane());
            }
            release(turn.task().job(), ending, world.nodes().size());
        }
    }

    private synchronized void release(Job job, TaskRunner.Ending ending, int nodes) {
        turns.remove(job.lane());
        if (ending == TaskRunner.Ending.ADVANCED) {
            rests.begin(job, nodes);
        }
        if (ending == TaskRunner.Ending.FAILED) {
            Retry before = retries.get(job.key());
            int failures = before == null ? 1 : before.failures() + 1;
            retries.put(job.key(), new Retry(failures, Deadline.backOff(failures, FIRST_RETRY, LONGEST_RETRY)));
        }
        wake();
    }

    @Override
    public void close() {
        workers.shutdown();
    }
}
