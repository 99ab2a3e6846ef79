package org.scmt.daemon.batch.scheduler;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.scmt.api.base.Text;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;

/**
 * The result of one poll of Slurm, including the starts that followed it.
 *
 * @param yielding the ids of the sweeps whose workers should give up their cores
 */
record SlurmSnapshot(
        List<Allocation> allocations,
        JobRequests requests,
        FreeResources free,
        CoresInUse held,
        Set<Integer> yielding) {
    private static final int USERS_NAMED = 4;

    Optional<Allocation> allocationOf(BatchJob job) {
        return job.waits()
                ? Optional.empty()
                : allocations.stream()
                        .filter(one -> one.id() == job.run().slurmId())
                        .findAny();
    }

    /** Why a request that is allowed to start has not started. */
    String whyWaits(CoreRequest request, JobQueue queue) {
        SubmissionInfo info = request.info();
        if (!free.couldFit(request)) {
            boolean choosy = !request.resources().where().equals(ResourceRequest.Where.ANY);
            String which = request instanceof CoreRequest.OfFramework ? "has not just declined" : "names";
            return "It needs " + request.resources().inWords() + (choosy ? ", among the nodes that it " + which : "")
                    + ". The nodes that take jobs now have " + Text.count(free.capacity(), "core")
                    + ", and cannot give that. See: sinfo, scmt policy";
        }
        if (!held.allowMore(info, request.cores())) {
            return "One user may have at most " + Text.count(queue.limits().maxCores(), "core") + " in the queue "
                    + queue.name() + ", and " + info.user() + " has "
                    + held.of(CoresInUse.Holder.of(info)) + ".";
        }
        if (free.fits(request)) {
            return "It waits for its turn.";
        }
        String needs = request instanceof CoreRequest.OfPlain
                ? Text.count(request.cores(), "core")
                : request.resources().inWords();
        return free.free() >= request.cores()
                ? "It waits for " + needs + ": the free ones lack memory, or are not where it needs them." + inUse()
                : "It waits for " + needs + " and for its turn." + inUse();
    }

    private String inUse() {
        Map<String, Integer> cores = new TreeMap<>();
        allocations.stream().filter(Allocation::hasStarted).forEach(one -> {
            String work = switch (SlurmName.parse(one.name()).kind()) {
                case JOB -> "jobs";
                case SWEEP -> "sweeps";
                case PLAIN -> "plain Slurm jobs";
            };
            cores.merge(one.user() + "'s " + work, one.cores(), Integer::sum);
        });
        return cores.isEmpty()
                ? ""
                : cores.entrySet().stream()
                        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                        .limit(USERS_NAMED)
                        .map(use -> use.getValue() + " by " + use.getKey())
                        .collect(joining(", ", " Cores in use: ", cores.size() > USERS_NAMED ? ", and more." : "."));
    }
}
