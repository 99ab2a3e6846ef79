package org.scmt.daemon.dispatch;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.Ipv4;
import org.scmt.api.Text;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.jobs.SlurmName;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.master.Changes;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.shell.Scripts;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Shape;
import org.scmt.daemon.slurm.Slurm;
import org.scmt.daemon.slurm.SlurmNode;
import org.scmt.daemon.slurm.SubmitFilter;
import org.scmt.daemon.usage.Usage;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread that looks at Slurm, follows the jobs there, and lets as much start as there is room for. */
public final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration OVERTAKING = Duration.ofMinutes(5);
    private static final Duration MAKING_WAY = Duration.ofSeconds(10);
    private static final Duration PENDING = Duration.ofSeconds(20);
    private static final Duration CATCHING_UP = Duration.ofSeconds(8);

    /** A little more than Slurm's KillWait. */
    private static final Duration DYING = Duration.ofSeconds(12);

    /** Each look starts a process or two, so they thin out while nothing changes. */
    private static final Duration QUICKEST = Duration.ofMillis(150);

    private static final Duration SLOWEST = Duration.ofSeconds(1);

    private final Slurm slurm;
    private final Work work;
    private final Warden warden;
    private final NodeChores chores;
    private final NodeView view;
    private final SubmitFilter filter = new SubmitFilter();
    private final Outages outages = new Outages(CATCHING_UP);
    private final Setbacks setbacks = new Setbacks();
    private final Workers workers;
    private final Handover handover;
    private final PlainJobs plainJobs;
    private final Tracker tracker;
    private final Prerequisites prerequisites;
    private final Evictions evictions;
    private final Crews crews;
    private final Meter meter;
    private final Sharing sharing;
    private final WorkStatus status;
    private final Timers thread = new Timers("jobs");
    private List<Allocation> lastSeen = List.of();
    private List<SlurmNode> nodes = List.of();
    private boolean newsFromSlurm;
    private volatile boolean closed;

    public Dispatcher(
            Slurm slurm,
            Work work,
            Usage usage,
            Warden warden,
            NodeChores chores,
            NodeView view,
            Scripts scripts,
            Ipv4 master) {
        this.slurm = slurm;
        this.work = work;
        this.warden = warden;
        this.chores = chores;
        this.view = view;
        ToIntFunction<String> weights = queue -> work.queues().termsOf(queue).weight();
        FairShare fairShare = new FairShare(weights);
        workers = new Workers(work.sweeps());
        handover = new Handover(slurm, work, workers, setbacks, scripts, master);
        plainJobs = new PlainJobs(slurm, setbacks, PENDING);
        tracker = new Tracker(slurm, work, workers, outages, new Tracker.Patience(PENDING, DYING));
        prerequisites = new Prerequisites(work.jobs());
        evictions = new Evictions(slurm, work.jobs(), tracker);
        crews = new Crews(work.sweeps());
        meter = new Meter(usage, fairShare);
        sharing = new Sharing(weights, fairShare, OVERTAKING, MAKING_WAY);
        status = new WorkStatus(work.queues(), tracker, prerequisites, setbacks, outages, crews, workers);
    }

    public WorkStatus status() {
        return status;
    }

    public void start(Changes changes) {
        thread.after(Duration.ZERO, () -> {
            try {
                for (int calm = 1; !closed; calm++) {
                    newsFromSlurm |= filter.hasNews();
                    boolean woken = changes.take();
                    if (woken || newsFromSlurm || hasWork()) {
                        calm = (view.hasSlurm() ? look() : abandon()) ? 1 : calm;
                        Timers.sleep(QUICKEST);
                    }
                    if (!hasWork()) {
                        status.note(null);
                    }
                    changes.await(Deadline.backOff(calm / 4, QUICKEST, SLOWEST)
                            .remaining()
                            .minus(QUICKEST));
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
    }

    private boolean hasWork() {
        return !work.jobs().open().isEmpty()
                || !lastSeen.isEmpty()
                || work.sweeps().all().stream().anyMatch(work.sweeps()::isLive);
    }

    /** Returns whether anything is on the move. */
    private boolean look() {
        try {
            JobQueue.Limits limits = work.queues().termsOf(JobQueue.DEFAULT).limits();
            filter.limit(limits.usualTime(), limits.maxTime(), limits.maxCores());
            outages.note(view.silentNodes(), view.downNodes());
            // Before the nodes, so that a job which starts in between is counted twice rather than never.
            List<Allocation> all = slurm.allocations();
            boolean moved = !stagesOf(all).equals(stagesOf(lastSeen));
            lastSeen = all;
            List<Allocation> ours = all.stream().filter(Tracker::isOurs).toList();
            Map<String, Warden.Terms> policed = warden.terms();
            warden.noteOwnUse(coresByNode(ours));
            tracker.keepFromTimingOut(all);
            tracker.follow(ours);
            prerequisites.follow();
            evictions.enforce(ours, policed);
            chores.age(ours, work.jobs(), work.queues());
            chores.tidy(ours, work.sweeps());
            meter.read(all);
            return release(all, ours, policed, limits) || moved;
        } catch (IOException | RuntimeException e) {
            if (status.noteTrouble(Text.line(String.valueOf(e.getMessage()), 200)) && hasWork()) {
                LOG.warn("The queues stand still", e);
            }
            return false;
        }
    }

    private static Map<String, Allocation.Stage> stagesOf(List<Allocation> all) {
        return all.stream().collect(Collectors.toMap(Allocation::label, Allocation::stage, (first, second) -> first));
    }

    private boolean release(
            List<Allocation> all, List<Allocation> ours, Map<String, Warden.Terms> policed, JobQueue.Limits limits)
            throws IOException {
        List<Allocation> plain =
                all.stream().filter(one -> !Tracker.isOurs(one)).toList();
        // A job that was sent back waits until its earlier run has gone.
        Set<String> inSlurm =
                ours.stream().map(one -> one.user() + " " + one.name()).collect(Collectors.toSet());
        List<BatchJob> queued = work.jobs().open().stream()
                .filter(job -> job.waits()
                        && !inSlurm.contains(job.ticket().user() + " " + SlurmName.of(job))
                        && prerequisites.unmet(job).isEmpty())
                .toList();
        List<Sharing.Crew> sweeping = crews.of(
                ours,
                claim -> setbacks.of(claim).isPresent()
                        || workers.areLeftOver(claim.sweep().id()));
        boolean competing = !queued.isEmpty() || !sweeping.isEmpty() || PlainJobs.compete(plain);
        if (competing || newsFromSlurm) {
            nodes = slurm.nodes();
            newsFromSlurm = false;
        }
        boolean takeTurns =
                competing || limits.maxCores() > 0 || MemoryShares.of(nodes).differ();
        boolean linedUp = takeTurns && plainJobs.lineUp(plain);

        JobClaims claims = new JobClaims(view, nodes);
        List<Claim> waiting = Stream.concat(queued.stream().map(claims::of), PlainJobs.inLine(plain))
                .filter(claim -> setbacks.of(claim).isEmpty())
                .sorted(Comparator.comparing(claim -> claim.ticket().submitted()))
                .toList();
        Room room = new Room(nodes, all, policed);
        Holdings held = holdings(all);
        Sharing.Outcome outcome = sharing.share(waiting, sweeping, room, held);
        status.note(new Look(all, claims, room, held, outcome.yielding()));
        handover.submit(outcome.starts());
        plainJobs.admit(outcome.starts());
        filter.takeTurns(takeTurns);
        return linedUp || !outcome.starts().isEmpty();
    }

    /** What runs, and what is about to. */
    private Holdings holdings(List<Allocation> all) {
        Holdings held = new Holdings(work.queues()::termsOf);
        for (Allocation one : all) {
            if (one.hasStarted() || Tracker.isOurs(one) || one.stage() == Allocation.Stage.NEXT) {
                String queue = work.ticketOf(SlurmName.parse(one.name()))
                        .map(Ticket::queue)
                        .orElse(JobQueue.DEFAULT);
                held.add(new Holdings.Holder(queue, one.user()), one.shape().cores());
            }
        }
        return held;
    }

    /** A job on several nodes is taken to use as many cores on each. */
    private static Map<String, Integer> coresByNode(List<Allocation> ours) {
        Map<String, Integer> cores = new HashMap<>();
        ours.stream()
                .filter(one -> one.stage() == Allocation.Stage.RUNNING)
                .forEach(one -> one.nodes()
                        .forEach(node -> cores.merge(
                                node,
                                (one.shape().cores() + one.nodes().size() - 1)
                                        / one.nodes().size(),
                                Integer::sum)));
        return cores;
    }

    private boolean abandon() {
        String reason = "The plugin " + Slurm.PLUGIN + " was uninstalled.";
        lastSeen = List.of();
        newsFromSlurm = false;
        try {
            meter.read(lastSeen);
            work.jobs()
                    .change(work.jobs().open().stream()
                            .collect(Collectors.toMap(job -> job, job -> job.over(State.CANCELLED, reason))));
            work.sweeps().all().forEach(sweep -> work.sweeps().cancel(sweep.id(), reason));
        } catch (JdbiException | IOException e) {
            LOG.warn("Could not cancel the jobs: {}", e.toString());
        }
        return false;
    }

    /** Refuses a job that would not fit even if every node were up and idle. */
    public void requireRoomFor(JobOptions options) {
        if (options.shape().equals(Shape.ofTasks(1)) && options.on().isEmpty()) {
            return;
        }
        try {
            List<SlurmNode> all = slurm.nodes().stream().map(SlurmNode::emptied).toList();
            Shape shape = new JobClaims(view, all).shapeOf(options);
            List<SlurmNode> named = all.stream().filter(shape::allows).toList();
            if (!all.isEmpty()
                    && Placement.of(shape, all, MemoryShares.of(all)::on).isEmpty()) {
                throw Refusal.badInput("The job needs " + shape.inWords()
                        + ", which its nodes can never give. It may use " + Text.count(named.size(), "node")
                        + " with "
                        + Text.count(named.stream().mapToInt(SlurmNode::cores).sum(), "core") + " in all, and at most "
                        + named.stream().mapToInt(SlurmNode::cores).max().orElse(0) + " and "
                        + named.stream().mapToInt(SlurmNode::memory).max().orElse(0)
                        + " MiB on one. See: sinfo --Node --long");
            }
        } catch (IOException e) {
            // The job waits for Slurm to be back, and says then what it lacks.
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.close();
    }
}
