package org.scmt.daemon.batch.scheduler;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.batch.JobInfo;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.offers.Demand;
import org.scmt.daemon.batch.slurm.Allocation;

/** Reports the state of users' work in Slurm, and why it waits. It answers from the dispatcher's latest poll. */
public final class QueueStatus {

    private final Queues queues;
    private final JobTracker tracker;
    private final JobDependencies dependencies;
    private final SubmitBackoff backoff;
    private final Outages outages;
    private final WorkerDemand demand;
    private final SweepWorkers workers;
    private final Set<String> usedNodes = ConcurrentHashMap.newKeySet();
    private volatile @Nullable SlurmSnapshot snapshot;
    private volatile String lastError = "";

    QueueStatus(
            Queues queues,
            JobTracker tracker,
            JobDependencies dependencies,
            SubmitBackoff backoff,
            Outages outages,
            WorkerDemand demand,
            SweepWorkers workers) {
        this.queues = queues;
        this.tracker = tracker;
        this.dependencies = dependencies;
        this.backoff = backoff;
        this.outages = outages;
        this.demand = demand;
        this.workers = workers;
    }

    /** Null means that no work is in progress, so that the next job is not shown a stale snapshot. */
    void note(@Nullable SlurmSnapshot latest) {
        snapshot = latest;
        if (latest != null) {
            latest.allocations().forEach(job -> usedNodes.addAll(job.nodes()));
        }
        lastError = "";
    }

    /** Returns whether the error is new. */
    boolean noteError(String why) {
        boolean isNew = !why.equals(lastError);
        lastError = why;
        return isNew;
    }

    public boolean shouldYield(Sweep sweep) {
        return latest().filter(seen -> seen.yielding().contains(sweep.id())).isPresent();
    }

    /** The Slurm ids of the workers that may still run a job. Null while that is unknown. */
    public @Nullable List<Long> workersOf(Sweep sweep) {
        return workers.of(sweep.id());
    }

    /** Why it is unknown whether a job in Slurm is still running. */
    public Optional<String> whyUnknown(BatchJob job) {
        if (job.waits() || job.run().state().isOver()) {
            return Optional.empty();
        }
        if (!lastError.isEmpty()) {
            return Optional.of("Slurm does not report its state: " + lastError + ". See: scmt doctor master");
        }
        return tracker.isSettling(job)
                ? Optional.of("Slurm has lost it, and SCMT waits until it has certainly ended.")
                : latest().flatMap(seen -> seen.allocationOf(job)).flatMap(this::whyUnknown);
    }

    private Optional<String> whyUnknown(Allocation allocation) {
        List<String> silent = outages.among(allocation.nodes());
        return silent.isEmpty() || allocation.waitsForBoot()
                ? Optional.empty()
                : Optional.of(
                        "It may still run on " + NodeSets.fold(silent)
                                + ", which is unreachable. If that board is gone permanently, an admin can say so with: scmt remove-device");
    }

    /** For a job that is queued. */
    public String whyWaits(BatchJob job) {
        if (!job.waits()) {
            return latest().flatMap(seen -> seen.allocationOf(job))
                    .filter(Allocation::waitsForBoot)
                    .map(QueueStatus::bootOf)
                    .orElse("Slurm is starting it.");
        }
        List<Integer> unmet = dependencies.unmet(job);
        if (!unmet.isEmpty()) {
            return "It waits for job "
                    + NodeSets.fold(unmet.stream().map(String::valueOf).toList()) + " to be done.";
        }
        return whyWaits(seen -> seen.requests().of(job));
    }

    /** For a sweep with no running job. */
    public String whyWaits(Sweep sweep, SweepCalls.Report report) {
        if (demand.isPaused(sweep.id())) {
            return "Its workers start, and do not reach the master. Does a firewall there stop the nodes?";
        }
        return workers.areLeftOver(sweep.id())
                ? "It waits until the jobs from before it was resumed have certainly ended."
                : whyWaits(seen -> new CoreRequest.OfSweep(sweep, report));
    }

    /** For a framework that wants more than it is offered. */
    public String whyWaits(Demand unmet) {
        return whyWaits(seen -> new CoreRequest.OfFramework(unmet.framework(), unmet.each()));
    }

    /** The part of the cluster's cores or of its memory that this is, whichever is larger. */
    public double dominantShare(int cores, long memory) {
        return latest().map(seen -> seen.free().dominantShare(cores, memory)).orElse(0.0);
    }

    private String whyWaits(Function<SlurmSnapshot, CoreRequest> claimIn) {
        if (!lastError.isEmpty()) {
            return "The queues are stalled: " + lastError + ". See: scmt doctor master";
        }
        SlurmSnapshot seen = snapshot;
        if (seen == null) {
            return "It waits for its turn.";
        }
        CoreRequest request = claimIn.apply(seen);
        return backoff.of(request).orElseGet(() -> seen.whyWaits(request, queues.termsOf(request.queue())));
    }

    /** The jobs of plain sbatch and srun that have not ended. */
    public Stream<JobCalls.PlainJob> plainJobs() {
        return latest().stream()
                .flatMap(seen -> seen.allocations().stream())
                .filter(one -> !JobTracker.isOurs(one))
                .map(this::describe);
    }

    private JobCalls.PlainJob describe(Allocation job) {
        Optional<String> doubt = whyUnknown(job);
        boolean runs = job.hasStarted() && !job.waitsForBoot();
        String state = doubt.isPresent() ? JobInfo.UNKNOWN : (runs ? JobState.RUNNING : JobState.QUEUED).word();
        String nodes = StringUtils.defaultIfEmpty(NodeSets.fold(job.nodes()), null);
        String reason = runs ? doubt.orElse(null) : whyWaits(job);
        return new JobCalls.PlainJob(job.label(), job.user(), state, job.cores(), nodes, reason);
    }

    private String whyWaits(Allocation plain) {
        return switch (plain.stage()) {
            case IN_LINE, NEXT -> whyWaits(seen -> new CoreRequest.OfPlain(plain));
            case HELD -> "It is held. See: scontrol release";
            case RUNNING -> bootOf(plain);
            default -> "Slurm says that it waits for: " + Text.line(plain.reason(), 100) + ".";
        };
    }

    private static String bootOf(Allocation job) {
        return "It waits for " + NodeSets.fold(job.nodes()) + " to be switched on.";
    }

    /** The nodes that Slurm has given to a job now, or did at any poll since the last call. */
    public Set<String> takeNodesInUse() {
        Set<String> nodes = new HashSet<>(usedNodes);
        usedNodes.removeAll(nodes);
        latest().ifPresent(seen -> seen.allocations().forEach(job -> nodes.addAll(job.nodes())));
        return nodes;
    }

    private Optional<SlurmSnapshot> latest() {
        return Optional.ofNullable(snapshot);
    }
}
