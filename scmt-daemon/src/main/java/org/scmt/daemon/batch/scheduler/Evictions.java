package org.scmt.daemon.batch.scheduler;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.Jobs;
import org.scmt.daemon.batch.policies.Policy;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.policies.PolicyVerdict;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Slurm;

/** Stops SCMT's jobs on nodes whose policy says busy. An evicted job runs again, without using up a retry. */
final class Evictions {
    private static final Duration GRACE = Duration.ofSeconds(10);

    private final Slurm slurm;
    private final Jobs jobs;
    private final JobTracker tracker;
    private final Map<Long, Deadline> suspended = new HashMap<>();
    private final Map<Long, Deadline> signalled = new HashMap<>();

    Evictions(Slurm slurm, Jobs jobs, JobTracker tracker) {
        this.slurm = slurm;
        this.jobs = jobs;
        this.tracker = tracker;
    }

    void enforce(List<Allocation> ours, Map<String, PolicyMonitor.Terms> policyTerms) throws IOException {
        Set<Long> ids = ours.stream().map(Allocation::id).collect(Collectors.toSet());
        suspended.keySet().retainAll(ids);
        signalled.keySet().retainAll(ids);
        for (Allocation allocation : ours) {
            Deadline grace = signalled.get(allocation.id());
            if (allocation.stage() == Allocation.Stage.ENDING) {
                continue;
            }
            String busy = allocation.nodes().stream()
                    .filter(node -> policyTerms.containsKey(node)
                            && policyTerms.get(node).verdict().state() == PolicyVerdict.State.BUSY)
                    .findFirst()
                    .orElse(null);
            if (grace != null) {
                tracker.order(Slurm.Order.CANCEL, Stream.of(allocation).filter(stubborn -> grace.hasPassed()));
            } else if (busy != null) {
                stop(allocation, busy, requireNonNull(policyTerms.get(busy)));
            } else if (allocation.stage() == Allocation.Stage.SUSPENDED
                    && (suspended.remove(allocation.id()) != null
                            || allocation.nodes().stream().anyMatch(policyTerms::containsKey))) {
                tracker.order(Slurm.Order.RESUME, Stream.of(allocation));
            }
        }
    }

    private void stop(Allocation allocation, String node, PolicyMonitor.Terms terms) throws IOException {
        Policy.Stopping stopping = terms.policy().stopping();
        boolean still = allocation.stage() == Allocation.Stage.SUSPENDED;
        Deadline end = suspended.computeIfAbsent(allocation.id(), first -> Deadline.after(stopping.suspension()));
        if (!end.hasPassed()) {
            tracker.order(Slurm.Order.SUSPEND, Stream.of(allocation).filter(running -> !still));
            return;
        }
        // Store first, so that the signal is not mistaken for the job's own failure.
        String reason = "It had to leave " + node + ", where " + terms.verdict().reason() + ".";
        jobs.change(job -> job.run().slurmId() == allocation.id(), job -> job.sentBack(reason));
        signalled.put(allocation.id(), Deadline.after(GRACE));
        tracker.spare(allocation.id(), GRACE);
        tracker.order(Slurm.Order.RESUME, Stream.of(allocation).filter(deaf -> still));
        slurm.signal(stopping.signal(), allocation.id());
    }
}
