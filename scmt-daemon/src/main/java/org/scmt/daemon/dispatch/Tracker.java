package org.scmt.daemon.dispatch;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Jobs;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Sweeps;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Slurm;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Brings the stored jobs and Slurm's into line, from whatever state a crash has left them in. A job is submitted
 * held, and released only once its Slurm id is on disk. So at most one copy can ever run, and any other is cancelled.
 */
final class Tracker {
    private static final Logger LOG = LoggerFactory.getLogger(Tracker.class);
    private static final Duration ORPHANED = Duration.ofMinutes(1);

    private final Slurm slurm;
    private final Jobs jobs;
    private final Sweeps sweeps;
    private final Duration patience;
    private final Map<Long, Sighting> sightings = new HashMap<>();
    private final Map<Long, Deadline> graces = new HashMap<>();
    private final Map<Long, Employer> employers = new HashMap<>();

    /** The driver that a worker belongs to, known by its secret. */
    private record Employer(String secret, Deadline missed) {}

    private record Sighting(String name, Deadline stuck) {}

    /** The patience is how long one of ours may wait in Slurm. */
    Tracker(Slurm slurm, Jobs jobs, Sweeps sweeps, Duration patience) {
        this.patience = patience;
        this.slurm = slurm;
        this.jobs = jobs;
        this.sweeps = sweeps;
    }

    static boolean isOurs(Allocation allocation) {
        return allocation.name().startsWith(Claim.OfJob.PREFIX)
                || allocation.name().startsWith(Claim.OfSweep.PREFIX);
    }

    /** Gives each of ours the name that it was first seen with, since its user can rename it. */
    List<Allocation> recognise(List<Allocation> all) {
        sightings.keySet().retainAll(all.stream().map(Allocation::id).collect(Collectors.toSet()));
        all.stream()
                .filter(Tracker::isOurs)
                .forEach(one -> sightings.putIfAbsent(one.id(), new Sighting(one.name(), Deadline.after(patience))));
        return all.stream()
                .map(one -> Optional.ofNullable(sightings.get(one.id()))
                        .map(first -> one.named(first.name()))
                        .orElse(one))
                .toList();
    }

    /** It has waited in Slurm for long, since the cores that it was meant for have gone. It is taken back. */
    private boolean isStuck(Allocation allocation) {
        Sighting first = sightings.get(allocation.id());
        return !allocation.hasStarted() && first != null && first.stuck().hasPassed();
    }

    /** Leaves a job that has had a signal some time to end by itself. */
    void spare(long slurmId, Duration time) {
        graces.put(slurmId, Deadline.after(time));
    }

    void follow(List<Allocation> all) throws IOException {
        Map<Long, Allocation> byId =
                all.stream().collect(Collectors.toMap(Allocation::id, one -> one, (first, second) -> first));
        Map<String, Allocation> held = all.stream()
                .filter(allocation -> allocation.stage() == Allocation.Stage.HELD)
                .collect(Collectors.toMap(
                        allocation -> allocation.user() + " " + allocation.name(),
                        one -> one,
                        (first, second) -> first));
        Map<BatchJob, BatchJob> changes = new HashMap<>();
        for (BatchJob job : jobs.open()) {
            if (job.run().slurmId() != 0) {
                news(job, byId.get(job.run().slurmId())).ifPresent(next -> changes.put(job, next));
            } else if (!held.isEmpty()) {
                Optional.ofNullable(held.get(job.ticket().user() + " " + new Claim.OfJob(job).name()))
                        .ifPresent(orphan -> changes.put(job, job.handedOver(orphan.id())));
            }
        }
        jobs.change(changes);

        Set<Long> stored = jobs.open().stream().map(job -> job.run().slurmId()).collect(Collectors.toSet());
        graces.values().removeIf(Deadline::hasPassed);
        employers.keySet().retainAll(byId.keySet());
        // Held first, so that it cannot start while it is being taken back.
        order(
                Slurm.Order.HOLD,
                all.stream()
                        .filter(one ->
                                isStuck(one) && one.stage() != Allocation.Stage.HELD && stored.contains(one.id())));
        order(
                Slurm.Order.RELEASE,
                all.stream()
                        .filter(one ->
                                one.stage() == Allocation.Stage.HELD && isOurs(one) && stored.contains(one.id())));
        order(
                Slurm.Order.CANCEL,
                all.stream()
                        .filter(one ->
                                isOurs(one) && one.stage() != Allocation.Stage.ENDING && !graces.containsKey(one.id()))
                        .filter(one -> !stored.contains(one.id()) && (isStuck(one) || !servesSweep(one))));
    }

    private Optional<BatchJob> news(BatchJob job, @Nullable Allocation allocation) throws IOException {
        // A Slurm that lost its state gives out the same ids again.
        String name = new Claim.OfJob(job).name();
        if (allocation != null && allocation.name().equals(name) && allocation.stage() != Allocation.Stage.ENDING) {
            if (allocation.stage() == Allocation.Stage.HELD && isStuck(allocation)) {
                return Optional.of(job.sentBack("Slurm did not start it, so it waits for another turn. See: sinfo"));
            }
            return allocation.hasStarted() && job.run().state() == State.QUEUED
                    ? Optional.of(job.runningOn(NodeSets.fold(allocation.nodes())))
                    : Optional.empty();
        }

        return slurm.endingOf(job.run().slurmId())
                .filter(ending -> ending.name().equals(name) || !ending.isFinal())
                .map(ending -> ending.isFinal() ? Optional.of(job.after(ending)) : Optional.<BatchJob>empty())
                .orElseGet(() -> Optional.of(job.lost("Slurm has no record of it")));
    }

    /** A worker whose driver has died would go on with its job, which the next driver starts again. */
    private boolean servesSweep(Allocation worker) {
        Sweep sweep = sweeps.find(NumberUtils.toInt(StringUtils.substringAfter(worker.name(), Claim.OfSweep.PREFIX)))
                .orElse(null);
        if (sweep == null
                || sweep.tally().state().isOver()
                || !sweep.ticket().user().equals(worker.user())) {
            return false;
        }
        String secret =
                sweeps.driverOf(sweep).map(driver -> driver.report().secret()).orElse("");
        Employer employer =
                employers.computeIfAbsent(worker.id(), first -> new Employer(secret, Deadline.after(ORPHANED)));
        if (secret.isEmpty()) {
            return !employer.missed().hasPassed();
        }
        boolean same = employer.secret().isEmpty() || employer.secret().equals(secret);
        if (same) {
            employers.put(worker.id(), new Employer(secret, Deadline.after(ORPHANED)));
        }
        return same;
    }

    /** A job may end between the look and the order. The next look shows what is still to do. */
    void order(Slurm.Order order, Stream<Allocation> allocations) {
        try {
            slurm.order(order, allocations.map(Allocation::id).toList());
        } catch (IOException e) {
            LOG.info("Slurm did not take the order {}: {}", order, e.getMessage());
        }
    }
}
