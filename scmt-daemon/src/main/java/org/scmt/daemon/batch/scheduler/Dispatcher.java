package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.ChangeSignal;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmNode;
import org.scmt.daemon.batch.slurm.SubmitFilter;
import org.scmt.daemon.batch.usage.Usage;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The scheduling loop: one thread that polls Slurm, tracks its jobs, and starts as much work as fits. */
public final class Dispatcher implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);
    private static final Duration OVERTAKING = Duration.ofMinutes(5);
    private static final Duration MAKING_WAY = Duration.ofSeconds(10);
    private static final Duration PENDING = Duration.ofSeconds(20);
    private static final Duration CATCHING_UP = Duration.ofSeconds(8);

    /** A little more than Slurm's KillWait. */
    private static final Duration DYING = Duration.ofSeconds(12);

    /** Each poll starts a process or two, so the interval grows while nothing changes. */
    private static final Duration QUICKEST = Duration.ofMillis(150);

    private static final Duration SLOWEST = Duration.ofSeconds(1);

    private final Slurm slurm;
    private final BatchStores batch;
    private final Offers offers;
    private final PolicyMonitor policies;
    private final NodeHousekeeping housekeeping;
    private final NodeView view;
    private final SubmitFilter filter;
    private final Outages outages = new Outages(CATCHING_UP);
    private final SubmitBackoff backoff = new SubmitBackoff();
    private final SweepWorkers workers;
    private final SlurmSubmitter submitter;
    private final PlainJobs plainJobs;
    private final JobTracker tracker;
    private final JobDependencies dependencies;
    private final Evictions evictions;
    private final WorkerDemand demand;
    private final FairShareMeter meter;
    private final FairShareScheduler scheduler;
    private final QueueStatus status;
    private final Timers thread = new Timers("jobs");
    private List<Allocation> lastSeen = List.of();
    private List<SlurmNode> nodes = List.of();
    private boolean newsFromSlurm;
    private volatile boolean closed;

    public Dispatcher(
            Slurm slurm,
            SubmitFilter filter,
            BatchStores batch,
            Offers offers,
            Usage usage,
            PolicyMonitor policies,
            NodeHousekeeping housekeeping,
            NodeView view,
            Scripts scripts,
            Ipv4 master) {
        this.slurm = slurm;
        this.filter = filter;
        this.batch = batch;
        this.offers = offers;
        this.policies = policies;
        this.housekeeping = housekeeping;
        this.view = view;
        ToIntFunction<String> weights = queue -> batch.queues().termsOf(queue).weight();
        FairShare fairShare = new FairShare(weights);
        workers = new SweepWorkers(batch.sweeps());
        submitter = new SlurmSubmitter(slurm, batch, workers, backoff, scripts, master);
        plainJobs = new PlainJobs(slurm, backoff, PENDING);
        tracker = new JobTracker(slurm, batch, workers, outages, new JobTracker.Timeouts(PENDING, DYING));
        dependencies = new JobDependencies(batch.jobs());
        evictions = new Evictions(slurm, batch.jobs(), tracker);
        demand = new WorkerDemand(batch.sweeps());
        meter = new FairShareMeter(usage, fairShare);
        scheduler = new FairShareScheduler(weights, fairShare, OVERTAKING, MAKING_WAY);
        status = new QueueStatus(batch.queues(), tracker, dependencies, backoff, outages, demand, workers);
    }

    public QueueStatus status() {
        return status;
    }

    public void start(ChangeSignal changes) {
        thread.after(Duration.ZERO, () -> {
            try {
                for (int calm = 1; !closed; calm++) {
                    newsFromSlurm |= filter.hasNews();
                    boolean woken = changes.take();
                    if (woken || newsFromSlurm || hasWork()) {
                        calm = (view.hasSlurm() ? poll() : abandon()) ? 1 : calm;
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
        return !batch.jobs().open().isEmpty()
                || !lastSeen.isEmpty()
                || !offers.areIdle()
                || batch.sweeps().all().stream().anyMatch(batch.sweeps()::isLive);
    }

    /** Polls once. Returns whether any work is in progress. */
    boolean poll() {
        try {
            JobQueue.Limits limits = batch.queues().termsOf(JobQueue.DEFAULT).limits();
            filter.limit(limits.usualTime(), limits.maxTime(), limits.maxCores());
            outages.note(view.silentNodes(), view.downNodes());
            // Read jobs before nodes, so that a job that starts in between is counted twice rather than never.
            List<Allocation> all = slurm.allocations();
            boolean moved = !stagesOf(all).equals(stagesOf(lastSeen));
            lastSeen = all;
            List<Allocation> ours = all.stream().filter(JobTracker::isOurs).toList();
            Map<String, PolicyMonitor.Terms> policyTerms = policies.terms();
            policies.noteOwnUse(coresByNode(ours));
            tracker.keepFromTimingOut(all);
            tracker.follow(ours);
            dependencies.follow();
            evictions.enforce(ours, policyTerms);
            housekeeping.age(ours, batch.jobs(), batch.queues());
            housekeeping.tidy(ours, batch.sweeps());
            Offers.Standing frameworks = offers.standing();
            meter.read(all, frameworks.offers());
            return release(all, new OfferRound(frameworks, backoff), policyTerms, limits.maxCores() > 0) || moved;
        } catch (IOException | RuntimeException e) {
            if (status.noteError(Text.line(String.valueOf(e.getMessage()), 200)) && hasWork()) {
                LOG.warn("The queues are stalled", e);
            }
            return false;
        }
    }

    private static Map<String, Allocation.Stage> stagesOf(List<Allocation> all) {
        return all.stream().collect(Collectors.toMap(Allocation::label, Allocation::stage, (first, second) -> first));
    }

    private boolean release(
            List<Allocation> all, OfferRound frameworks, Map<String, PolicyMonitor.Terms> policyTerms, boolean capped)
            throws IOException {
        List<Allocation> ours = all.stream().filter(JobTracker::isOurs).toList();
        List<Allocation> plain =
                all.stream().filter(one -> !JobTracker.isOurs(one)).toList();
        // A requeued job waits until its earlier run has left Slurm.
        Set<String> inSlurm =
                ours.stream().map(one -> one.user() + " " + one.name()).collect(Collectors.toSet());
        Predicate<BatchJob> notInSlurm = job -> !inSlurm.contains(job.info().user() + " " + SlurmName.of(job));
        List<BatchJob> queued = batch.jobs().open().stream()
                .filter(job -> job.waits()
                        && !job.isTask()
                        && notInSlurm.test(job)
                        && dependencies.unmet(job).isEmpty())
                .toList();
        List<FairShareScheduler.SweepDemand> sweeping = demand.of(
                ours,
                claim -> backoff.of(claim).isPresent()
                        || workers.areLeftOver(claim.sweep().id()));
        boolean competing =
                !queued.isEmpty() || !sweeping.isEmpty() || frameworks.competes() || PlainJobs.compete(plain);
        if (competing || newsFromSlurm) {
            nodes = slurm.nodes();
            newsFromSlurm = false;
        }
        boolean takeTurns = competing || capped || MemoryShares.of(nodes).differ();
        boolean linedUp = takeTurns && plainJobs.lineUp(plain);

        JobRequests requests = new JobRequests(view, nodes);
        FreeResources free = new FreeResources(nodes, all, policyTerms);
        CoresInUse held = coresInUse(all);
        frameworks.setAside(all, free, held);
        Stream<CoreRequest> jobs = Stream.concat(queued.stream().map(requests::of), PlainJobs.inLine(plain))
                .sorted(Comparator.comparing(request -> request.info().submitted()));
        // A task that has ended since the first look has freed its cores, and must not count in its framework's share.
        List<Allocation> latest = frameworks.hasRivals() ? slurm.allocations() : all;
        List<CoreRequest> waiting = Stream.concat(jobs, frameworks.requests(latest, free))
                .filter(request -> backoff.of(request).isEmpty())
                .toList();
        FairShareScheduler.Outcome outcome = scheduler.share(waiting, sweeping, free, held);
        status.note(new SlurmSnapshot(all, requests, free, held, outcome.yielding()));
        offers.make(OfferRound.grantsIn(outcome.starts()));
        batch.jobs().change(frameworks.failures(notInSlurm));
        List<FairShareScheduler.Start> starts = Stream.concat(frameworks.starts(notInSlurm), outcome.starts().stream())
                .toList();
        submitter.submit(starts);
        plainJobs.admit(outcome.starts());
        filter.takeTurns(takeTurns);
        return linedUp || !starts.isEmpty();
    }

    /** The cores of the work that is running or about to start. */
    private CoresInUse coresInUse(List<Allocation> all) {
        CoresInUse held = new CoresInUse(batch.queues()::termsOf);
        for (Allocation one : all) {
            if (one.hasStarted() || JobTracker.isOurs(one) || one.stage() == Allocation.Stage.NEXT) {
                String queue = batch.submissionInfoOf(SlurmName.parse(one.name()))
                        .map(SubmissionInfo::queue)
                        .orElse(JobQueue.DEFAULT);
                held.add(new CoresInUse.Holder(queue, one.user()), one.cores());
            }
        }
        return held;
    }

    /** A multi-node job is assumed to use the same number of cores on each node. */
    private static Map<String, Integer> coresByNode(List<Allocation> ours) {
        Map<String, Integer> cores = new HashMap<>();
        ours.stream().filter(one -> one.stage() == Allocation.Stage.RUNNING).forEach(one -> {
            int count = one.nodes().size();
            one.nodes().forEach(node -> cores.merge(node, (one.cores() + count - 1) / count, Integer::sum));
        });
        return cores;
    }

    private boolean abandon() {
        String reason = "The plugin " + StepOwner.SLURM + " was uninstalled.";
        lastSeen = List.of();
        newsFromSlurm = false;
        try {
            meter.read(lastSeen, List.of());
            batch.jobs().change(job -> true, job -> job.over(JobState.CANCELLED, reason));
            batch.sweeps().all().forEach(sweep -> batch.sweeps().cancel(sweep.id(), reason));
        } catch (JdbiException | IOException e) {
            LOG.warn("Could not cancel the jobs: {}", e.toString());
        }
        return false;
    }

    /** Refuses a job that would not fit even if every node were up and idle. */
    public void requireRoomFor(JobOptions options) {
        if (options.resources().equals(ResourceRequest.ofTasks(1))
                && options.on().isEmpty()) {
            return;
        }
        try {
            List<SlurmNode> all = slurm.nodes().stream().map(SlurmNode::emptied).toList();
            ResourceRequest resources = new JobRequests(view, all).shapeOf(options);
            List<SlurmNode> named = all.stream().filter(resources::allows).toList();
            if (!all.isEmpty()
                    && Placement.of(resources, all, MemoryShares.of(all)::on).isEmpty()) {
                throw Refusal.badInput("The job needs " + resources.inWords()
                        + ", which its nodes can never give. It may use " + Text.count(named.size(), "node")
                        + " with "
                        + Text.count(named.stream().mapToInt(SlurmNode::cores).sum(), "core") + " in all, and at most "
                        + named.stream().mapToInt(SlurmNode::cores).max().orElse(0) + " and "
                        + named.stream().mapToInt(SlurmNode::memory).max().orElse(0)
                        + " MiB on one. See: sinfo --Node --long");
            }
        } catch (IOException e) {
            // The job waits until Slurm is back. Its status then says what it lacks.
        }
    }

    @Override
    public void close() {
        closed = true;
        thread.close();
    }
}
