package org.scmt.daemon.batch.scheduler;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Portion;

/**
 * The frameworks' part in one poll. Their demands wait in the scheduler like jobs, and what it gives them is offered.
 * A task has had its turn when its offer was made, so it starts at once. This does no I/O.
 */
record OfferRound(Offers.Standing standing, SubmitBackoff backoff) {
    /** Whether cores are wanted, or promised and not yet in Slurm. */
    boolean competes() {
        return !standing.unmet().isEmpty()
                || !standing.offers().isEmpty()
                || accepted().findAny().isPresent();
    }

    /** Keeps the open offers and the accepted tasks from everybody else, and counts them against the queues' limits. */
    void setAside(List<Allocation> all, FreeResources free, CoresInUse held) {
        if (competes()) {
            free.placeExactly();
        }
        Set<Long> inSlurm =
                standing.tasks().stream().map(task -> task.run().slurmId()).collect(Collectors.toSet());
        if (all.stream().anyMatch(one -> !one.hasStarted() && inSlurm.contains(one.id()))) {
            free.notePromise();
        }
        BiConsumer<SubmissionInfo, Portion> promise = (info, portion) -> {
            free.setAside(portion);
            held.add(CoresInUse.Holder.of(info), portion.cores());
        };
        standing.offers().forEach(offer -> promise.accept(offer.framework().info(), offer.whole()));
        accepted().forEach(task -> promise.accept(task.info(), task.portion()));
    }

    /** Whether the frameworks' shares decide anything. */
    boolean hasRivals() {
        return standing.unmet().size() > 1;
    }

    Stream<CoreRequest> requests(List<Allocation> all, FreeResources free) {
        // Slurm frees a job's cores while the job is still ending.
        Set<Long> holding = all.stream()
                .filter(one -> one.stage() != Allocation.Stage.ENDING)
                .map(Allocation::id)
                .collect(Collectors.toSet());
        DominantShares shares = new DominantShares(free);
        standing.offers().forEach(offer -> shares.add(offer.framework().id(), offer.whole()));
        standing.tasks().stream()
                .filter(task -> task.waits() || holding.contains(task.run().slurmId()))
                .forEach(task -> shares.add(task.work().framework(), task.portion()));
        return shares.inOrder(standing.unmet());
    }

    static List<Offers.Grant> grantsIn(List<FairShareScheduler.Start> starts) {
        List<Offers.Grant> grants = new ArrayList<>();
        for (FairShareScheduler.Start start : starts) {
            if (start.coreRequest() instanceof CoreRequest.OfFramework request) {
                grants.add(new Offers.Grant(request.framework(), Portion.of(start.resources())));
            }
        }
        return grants;
    }

    /** The accepted tasks to submit to Slurm. */
    Stream<FairShareScheduler.Start> starts(Predicate<BatchJob> notInSlurm) {
        return accepted()
                .filter(notInSlurm)
                .filter(task -> whyLost(task).isEmpty())
                .map(OfferRound::requestOf)
                .map(request -> new FairShareScheduler.Start(request, request.resources()));
    }

    /** Ends the tasks that have lost their place. Their frameworks decide whether to run them again, and where. */
    Map<BatchJob, BatchJob> failures(Predicate<BatchJob> notInSlurm) {
        Map<BatchJob, BatchJob> failures = new HashMap<>();
        accepted()
                .filter(notInSlurm)
                .forEach(task -> whyLost(task).ifPresent(why -> failures.put(task, task.over(JobState.FAILED, why))));
        return failures;
    }

    private Optional<String> whyLost(BatchJob task) {
        return task.wasSentBack() ? Optional.of(task.run().reason()) : backoff.of(requestOf(task));
    }

    private Stream<BatchJob> accepted() {
        return standing.tasks().stream().filter(BatchJob::waits);
    }

    private static CoreRequest requestOf(BatchJob task) {
        return new CoreRequest.OfJob(task, task.work().options().resources());
    }
}
