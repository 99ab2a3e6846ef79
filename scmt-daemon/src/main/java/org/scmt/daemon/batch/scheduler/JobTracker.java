package org.scmt.daemon.batch.scheduler;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobEndings;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmNode;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reconciles the stored jobs with Slurm's, from any state that a crash may leave. A job is submitted held, and released
 * only once its Slurm id is on disk. It is resubmitted only once Slurm no longer has it, which happens when every node
 * has confirmed its end or has been given up. So at most one copy can ever run.
 */
final class JobTracker {
    private static final Logger LOG = LoggerFactory.getLogger(JobTracker.class);
    private static final Duration TIME_TO_SPARE = Duration.ofSeconds(20);
    private static final Duration TIME_TO_LAUNCH = Duration.ofSeconds(10);

    private final Slurm slurm;
    private final Jobs jobs;
    private final JobEndings endings;
    private final SweepWorkers workers;
    private final Outages outages;
    private final Timeouts timeouts;
    private final Map<Long, Deadline> waits = new HashMap<>();
    private final Map<Long, Deadline> gracePeriods = new HashMap<>();
    private final Map<Long, Deadline> settling = new ConcurrentHashMap<>();
    private final Set<Long> endedInOutage = new HashSet<>();

    /**
     * The tracker's timeouts.
     *
     * @param toStart how long one of SCMT's jobs may stay pending in Slurm
     * @param toDie how long a run may continue after Slurm has told it to end, if Slurm waits for no answer
     */
    record Timeouts(Duration toStart, Duration toDie) {}

    JobTracker(Slurm slurm, BatchStores batch, SweepWorkers workers, Outages outages, Timeouts timeouts) {
        this.slurm = slurm;
        this.jobs = batch.jobs();
        this.endings = new JobEndings(batch.outputs());
        this.workers = workers;
        this.outages = outages;
        this.timeouts = timeouts;
    }

    static boolean isOurs(Allocation allocation) {
        return SlurmName.parse(allocation.name()).kind() != SlurmName.Kind.PLAIN;
    }

    /** Gives a signalled job a grace period to end by itself. */
    void spare(long slurmId, Duration time) {
        gracePeriods.put(slurmId, Deadline.after(time));
    }

    /** Extends time limits, also of plain jobs, or Slurm would report a job that ended in an outage as timed out. */
    void keepFromTimingOut(List<Allocation> all) throws IOException {
        for (Allocation job : all) {
            if (job.stage() == Allocation.Stage.RUNNING
                    && outages.mayHide(job)
                    && job.times().left().compareTo(TIME_TO_SPARE) < 0) {
                slurm.prolong(job.id());
            }
        }
    }

    /** Whether Slurm no longer has the job, but its end is not yet certain. */
    boolean isSettling(BatchJob job) {
        return settling.containsKey(job.run().slurmId());
    }

    void follow(List<Allocation> ours) throws IOException {
        Map<Long, Allocation> byId =
                ours.stream().collect(Collectors.toMap(Allocation::id, one -> one, (first, second) -> first));
        waits.keySet().retainAll(byId.keySet());
        byId.keySet().forEach(id -> waits.putIfAbsent(id, Deadline.after(timeouts.toStart())));
        workers.follow(ours);

        Map<BatchJob, BatchJob> changes = new HashMap<>();
        for (BatchJob job : jobs.open()) {
            if (!job.waits()) {
                // A Slurm that lost its state gives out the same ids again.
                Allocation allocation = byId.get(job.run().slurmId());
                Optional<BatchJob> news =
                        allocation != null && allocation.name().equals(SlurmName.of(job))
                                ? progress(job, allocation)
                                : end(job);
                news.ifPresent(next -> changes.put(job, next));
            }
        }
        jobs.change(changes);

        Map<Long, BatchJob> stored = jobs.open().stream()
                .filter(job -> !job.waits())
                .collect(Collectors.toMap(job -> job.run().slurmId(), job -> job, (older, newer) -> newer));
        gracePeriods.values().removeIf(Deadline::hasPassed);
        settling.keySet().retainAll(stored.keySet());
        endedInOutage.retainAll(stored.keySet());
        Predicate<Allocation> wanted = one -> isWanted(one, stored.get(one.id()));
        Predicate<Allocation> held = one -> one.stage() == Allocation.Stage.HELD;
        Predicate<Allocation> leaving =
                one -> one.stage() == Allocation.Stage.ENDING || gracePeriods.containsKey(one.id());
        // Hold the job first, so that it cannot start while it is being withdrawn.
        order(Slurm.Order.HOLD, ours.stream().filter(wanted.and(this::isStuck).and(held.negate())));
        order(Slurm.Order.RELEASE, ours.stream().filter(wanted.and(held)));
        order(Slurm.Order.CANCEL, ours.stream().filter(wanted.or(leaving).negate()));
    }

    private boolean isWanted(Allocation allocation, @Nullable BatchJob job) {
        if (job == null || !allocation.name().equals(SlurmName.of(job))) {
            return workers.isWanted(allocation.id()) && !isStuck(allocation);
        }
        // Do not cancel: Slurm would report the job as cancelled even if it had finished during the outage.
        if (outages.mayHide(allocation)) {
            return true;
        }
        // Slurm's own limit is in whole minutes, and Slurm checks it only twice a minute.
        long limit = job.work().options().seconds();
        return !job.isCancelling()
                && (limit == 0
                        || allocation.waitsForBoot()
                        || allocation.times().used().toSeconds() <= limit);
    }

    /** Whether it has been pending too long, because the cores meant for it are gone. It is then withdrawn. */
    private boolean isStuck(Allocation allocation) {
        return !allocation.hasStarted()
                && requireNonNull(waits.get(allocation.id())).hasPassed();
    }

    private Optional<BatchJob> progress(BatchJob job, Allocation allocation) {
        if (allocation.stage() == Allocation.Stage.ENDING) {
            if (nodesOf(job).size() > 1 && !outages.among(allocation.nodes()).isEmpty()) {
                endedInOutage.add(allocation.id());
            }
            return Optional.empty();
        }
        if (allocation.stage() == Allocation.Stage.HELD && isStuck(allocation)) {
            return Optional.of(job.sentBack("Slurm did not start it in its turn. See: sinfo"));
        }
        if (!allocation.hasStarted() || job.run().state() != JobState.QUEUED) {
            return Optional.empty();
        }
        String nodes = NodeSets.fold(allocation.nodes());
        return Optional.of(allocation.waitsForBoot() ? job.waitingForBootOf(nodes) : job.runningOn(nodes))
                .filter(next -> !next.equals(job));
    }

    private Optional<BatchJob> end(BatchJob job) throws IOException {
        long id = job.run().slurmId();
        Slurm.Ending ending = slurm.endingOf(id)
                .filter(one -> one.name().equals(SlurmName.of(job)))
                .orElse(null);
        if (ending == null || (!job.isCancelling() && wasDropped(ending))) {
            // A new controller kills an unknown job as soon as the job's node reports it.
            if (mayRunUnseen(job)) {
                settling.put(id, Deadline.after(timeouts.toDie()));
                return Optional.empty();
            }
            return hasSettled(id) ? Optional.of(endings.lost(job, "Slurm has no record of it")) : Optional.empty();
        }
        if (!ending.isFinal() || (ending.state().equals("NODE_FAIL") && !hasSettled(id))) {
            return Optional.empty();
        }
        // An MPI program fails by itself when one of its nodes is gone.
        if (ending.state().equals("FAILED") && endedInOutage.contains(id)) {
            return Optional.of(endings.lostItsNode(job, ending));
        }
        return Optional.of(endings.after(job, ending));
    }

    /**
     * A controller with an old record takes a job for pending, though the job may have started. It then ends the job, or
     * launches a second copy, which slurmd cancels.
     */
    private boolean wasDropped(Slurm.Ending ending) throws IOException {
        boolean hadNoNode = ending.nodes().isEmpty();
        return switch (ending.state()) {
            case "FAILED" -> hadNoNode;
            case "CANCELLED" -> (hadNoNode || wasCancelledAtLaunch(ending)) && ending.id() < slurm.firstIdSinceCrash();
            default -> false;
        };
    }

    private static boolean wasCancelledAtLaunch(Slurm.Ending ending) {
        return ending.state().equals("CANCELLED")
                && !ending.nodes().isEmpty()
                && ending.runTime()
                        .filter(time -> time.compareTo(TIME_TO_LAUNCH) <= 0)
                        .isPresent();
    }

    private boolean hasSettled(long id) {
        return settling.computeIfAbsent(id, first -> Deadline.after(timeouts.toDie()))
                .hasPassed();
    }

    private boolean mayRunUnseen(BatchJob job) throws IOException {
        Set<String> nodes = nodesOf(job);
        return slurm.nodes().stream()
                .filter(node -> node.state() == SlurmNode.State.SILENT)
                .anyMatch(node -> nodes.isEmpty() || nodes.contains(node.name()));
    }

    private static Set<String> nodesOf(BatchJob job) {
        String nodes = job.run().nodes();
        return nodes.isEmpty() ? Set.of() : NodeSets.expand(nodes);
    }

    /** A job may end between the poll and the command. The next poll shows what is still to do. */
    void order(Slurm.Order order, Stream<Allocation> allocations) {
        try {
            slurm.order(order, allocations.map(Allocation::id).toList());
        } catch (IOException e) {
            LOG.info("Slurm refused the command {}: {}", order, e.getMessage());
        }
    }
}
