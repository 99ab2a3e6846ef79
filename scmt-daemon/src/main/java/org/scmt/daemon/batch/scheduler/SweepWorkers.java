package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.slurm.Allocation;

/** The sweeps' workers that Slurm has, and which driver each belongs to. */
final class SweepWorkers {
    private static final Duration ORPHANED = Duration.ofMinutes(1);

    private final Sweeps sweeps;
    private final Map<Long, Origin> origins = new ConcurrentHashMap<>();
    private volatile boolean known;

    /** The secret identifies the driver. It is empty for a worker that an earlier daemon submitted. */
    private record Origin(int sweep, String secret, Deadline missed) {}

    SweepWorkers(Sweeps sweeps) {
        this.sweeps = sweeps;
    }

    void add(long slurmId, CoreRequest.OfSweep request) {
        origins.put(slurmId, new Origin(request.sweep().id(), request.report().secret(), Deadline.after(ORPHANED)));
    }

    /** Ignores held workers that this daemon did not submit: they never started, and could be anybody's. */
    void follow(List<Allocation> all) {
        origins.keySet().retainAll(all.stream().map(Allocation::id).collect(Collectors.toSet()));
        for (Allocation allocation : all) {
            SlurmName name = SlurmName.parse(allocation.name());
            if (name.kind() == SlurmName.Kind.SWEEP && allocation.stage() != Allocation.Stage.HELD) {
                origins.putIfAbsent(allocation.id(), new Origin(name.number(), "", Deadline.after(ORPHANED)));
            }
        }
        origins.replaceAll((id, origin) -> {
            String secret = secretOf(origin.sweep());
            boolean same = !secret.isEmpty() && belongsTo(origin, secret);
            return same ? new Origin(origin.sweep(), secret, Deadline.after(ORPHANED)) : origin;
        });
        known = true;
    }

    /** A dead driver's worker is unwanted: it would continue a job that the next driver starts again. */
    boolean isWanted(long slurmId) {
        Origin origin = origins.get(slurmId);
        if (origin == null || sweeps.find(origin.sweep()).map(Sweep::isOver).orElse(true)) {
            return false;
        }
        String secret = secretOf(origin.sweep());
        return secret.isEmpty() ? !origin.missed().hasPassed() : belongsTo(origin, secret);
    }

    private boolean belongsTo(Origin origin, String secret) {
        return origin.secret().isEmpty()
                ? !sweeps.wasResumed(origin.sweep())
                : origin.secret().equals(secret);
    }

    /** While an earlier driver's worker may still run a job, the sweep must start none. */
    boolean areLeftOver(int sweep) {
        return !idsOf(sweep).allMatch(this::isWanted);
    }

    /** Null until Slurm has been asked. */
    @Nullable
    List<Long> of(int sweep) {
        return known ? idsOf(sweep).toList() : null;
    }

    private Stream<Long> idsOf(int sweep) {
        return origins.entrySet().stream()
                .filter(worker -> worker.getValue().sweep() == sweep)
                .map(Map.Entry::getKey);
    }

    private String secretOf(int sweep) {
        return sweeps.find(sweep)
                .flatMap(sweeps::driverOf)
                .map(driver -> driver.report().secret())
                .orElse("");
    }
}
