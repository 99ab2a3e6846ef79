package org.scmt.daemon.dispatch;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.jobs.SlurmName;
import org.scmt.daemon.jobs.Sweeps;
import org.scmt.daemon.slurm.Allocation;

/** The sweeps' workers that Slurm has, and which driver each belongs to. */
final class Workers {
    private static final Duration ORPHANED = Duration.ofMinutes(1);

    private final Sweeps sweeps;
    private final Map<Long, Employer> employers = new ConcurrentHashMap<>();
    private volatile boolean known;

    /** A driver is known by its secret, which is empty for a worker that an earlier daemon submitted. */
    private record Employer(int sweep, String secret, Deadline missed) {}

    Workers(Sweeps sweeps) {
        this.sweeps = sweeps;
    }

    void add(long slurmId, Claim.OfSweep claim) {
        employers.put(slurmId, new Employer(claim.sweep().id(), claim.report().secret(), Deadline.after(ORPHANED)));
    }

    /** One that is held, and that this daemon did not submit, never started. It may be anybody's. */
    void follow(List<Allocation> all) {
        employers.keySet().retainAll(all.stream().map(Allocation::id).collect(Collectors.toSet()));
        for (Allocation allocation : all) {
            SlurmName name = SlurmName.parse(allocation.name());
            if (name.kind() == SlurmName.Kind.SWEEP && allocation.stage() != Allocation.Stage.HELD) {
                employers.putIfAbsent(allocation.id(), new Employer(name.number(), "", Deadline.after(ORPHANED)));
            }
        }
        employers.replaceAll((id, employer) -> {
            String secret = secretOf(employer.sweep());
            boolean same = !secret.isEmpty() && belongsTo(employer, secret);
            return same ? new Employer(employer.sweep(), secret, Deadline.after(ORPHANED)) : employer;
        });
        known = true;
    }

    /** A worker whose driver has died would go on with its job, which the next driver starts again. */
    boolean isWanted(long slurmId) {
        Employer employer = employers.get(slurmId);
        if (employer == null
                || sweeps.find(employer.sweep())
                        .filter(sweep -> !sweep.tally().state().isOver())
                        .isEmpty()) {
            return false;
        }
        String secret = secretOf(employer.sweep());
        return secret.isEmpty() ? !employer.missed().hasPassed() : belongsTo(employer, secret);
    }

    private boolean belongsTo(Employer employer, String secret) {
        return employer.secret().isEmpty()
                ? !sweeps.wasResumed(employer.sweep())
                : employer.secret().equals(secret);
    }

    /** While an earlier driver's worker may still run a job, the sweep must start none. */
    boolean areLeftOver(int sweep) {
        return employers.entrySet().stream()
                .anyMatch(worker -> worker.getValue().sweep() == sweep && !isWanted(worker.getKey()));
    }

    /** Null until Slurm has been asked. */
    @Nullable
    List<Long> of(int sweep) {
        return known
                ? employers.entrySet().stream()
                        .filter(worker -> worker.getValue().sweep() == sweep)
                        .map(Map.Entry::getKey)
                        .toList()
                : null;
    }

    private String secretOf(int sweep) {
        return sweeps.find(sweep)
                .flatMap(sweeps::driverOf)
                .map(driver -> driver.report().secret())
                .orElse("");
    }
}
