package org.scmt.daemon.dispatch;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.scmt.api.Text;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.jobs.SlurmName;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Shape;

/**
 * What one look at Slurm found, after the starts that followed from it.
 *
 * @param yielding the ids of the sweeps whose workers should give up their cores
 */
record Look(List<Allocation> allocations, JobClaims claims, Room room, Holdings held, Set<Integer> yielding) {
    private static final int USERS_NAMED = 4;

    Optional<Allocation> allocationOf(BatchJob job) {
        return job.waits()
                ? Optional.empty()
                : allocations.stream()
                        .filter(one -> one.id() == job.run().slurmId())
                        .findAny();
    }

    /** Why a claim that is free to start has not. */
    String whyWaits(Claim claim, JobQueue queue) {
        Ticket ticket = claim.ticket();
        if (!room.couldFit(claim)) {
            boolean choosy = !claim.shape().where().equals(Shape.Where.ANY);
            return "It needs " + claim.shape().inWords() + (choosy ? ", among the nodes that it names" : "")
                    + ". The nodes that take jobs now have " + Text.count(room.capacity(), "core")
                    + ", and cannot give that. See: sinfo, scmt policy";
        }
        if (!held.allowMore(ticket, claim.cores())) {
            return "One user may have at most " + Text.count(queue.limits().maxCores(), "core") + " in the queue "
                    + queue.name() + ", and " + ticket.user() + " has " + held.of(Holdings.Holder.of(ticket)) + ".";
        }
        return room.fits(claim)
                ? "It waits for its turn."
                : "It waits for "
                        + (claim instanceof Claim.OfPlain
                                ? Text.count(claim.cores(), "core")
                                : claim.shape().inWords())
                        + (room.free() >= claim.cores()
                                ? ": the free ones lack memory, or are not where it needs them."
                                : " and for its turn.")
                        + inUse();
    }

    private String inUse() {
        Map<String, Integer> cores = new TreeMap<>();
        allocations.stream()
                .filter(Allocation::hasStarted)
                .forEach(one -> cores.merge(
                        one.user()
                                + switch (SlurmName.parse(one.name()).kind()) {
                                    case JOB -> "'s jobs";
                                    case SWEEP -> "'s sweeps";
                                    case PLAIN -> "'s plain Slurm jobs";
                                },
                        one.shape().cores(),
                        Integer::sum));
        return cores.isEmpty()
                ? ""
                : cores.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .limit(USERS_NAMED)
                        .map(use -> use.getValue() + " by " + use.getKey())
                        .collect(joining(", ", " Cores in use: ", cores.size() > USERS_NAMED ? ", and more." : "."));
    }
}
