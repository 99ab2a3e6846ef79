package org.scmt.daemon.batch.scheduler;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.slurm.ResourceRequest;

/** Assigns the free cores by fair share, and decides which sweeps should release cores. It does no I/O. */
final class FairShareScheduler {
    private final ToIntFunction<String> weights;
    private final FairShare fairShare;
    private final Duration waitLimit;
    private final Duration makingWay;
    private final Map<String, Deadline> hopes = new HashMap<>();
    private Map<String, Deadline> overtaken = new HashMap<>();

    /** A sweep, with its number of workers in Slurm and how many more it could use. */
    record SweepDemand(CoreRequest.OfSweep request, int workers, int wanted) {
        SubmissionInfo info() {
            return request.info();
        }
    }

    /** A request that may start, with the resources to ask Slurm for. */
    record Start(CoreRequest coreRequest, ResourceRequest resources) {}

    /**
     * The scheduler's decision.
     *
     * @param yielding the ids of the sweeps whose workers should give up their cores
     */
    record Outcome(List<Start> starts, Set<Integer> yielding) {}

    /**
     * Two limits apply to the wait of a job that does not fit.
     *
     * @param waitLimit how long smaller jobs may overtake it
     * @param makingWay how long cores are reserved for it while sweep workers leave, which they do only between jobs
     */
    FairShareScheduler(ToIntFunction<String> weights, FairShare fairShare, Duration waitLimit, Duration makingWay) {
        this.makingWay = makingWay;
        this.weights = weights;
        this.fairShare = fairShare;
        this.waitLimit = waitLimit;
    }

    /**
     * Subtracts what it starts from the free resources, and adds it to the cores in use.
     *
     * @param jobs the waiting jobs, oldest first, and the frameworks' requests
     */
    Outcome share(List<CoreRequest> jobs, List<SweepDemand> sweepDemands, FreeResources free, CoresInUse held) {
        Map<List<String>, Deque<CoreRequest>> lines = new LinkedHashMap<>();
        Consumer<CoreRequest> lineUp = request -> lines.computeIfAbsent(request.line(), first -> new ArrayDeque<>())
                .add(request);
        jobs.stream().filter(free::couldFit).forEach(lineUp);
        for (SweepDemand sweep : sweepDemands) {
            int workers = Math.min(sweep.wanted(), Math.max(1, free.free()));
            Collections.nCopies(workers, sweep.request()).forEach(lineUp);
        }
        fairShare.noteWaiting(lines.keySet().stream().map(line -> line.get(0)).collect(Collectors.toSet()));
        if (!hopes.isEmpty()) {
            hopes.keySet().retainAll(jobs.stream().map(CoreRequest::name).collect(Collectors.toSet()));
        }
        int yieldable = sweepDemands.stream().mapToInt(SweepDemand::workers).sum();
        List<Start> starts = new ArrayList<>();
        Set<String> keptFor = new HashSet<>();
        while (free.free() > 0) {
            int soonFree = yieldable == 0 ? 0 : free.free() + yieldable;
            Predicate<CoreRequest> mayGo = request -> held.allowMore(request.info(), request.cores())
                    && (free.fits(request)
                            || (!keptFor.contains(request.name()) && isWorthWaitingFor(request, soonFree)));
            List<CoreRequest> ready = lines.values().stream()
                    .flatMap(line -> line.stream().filter(mayGo).findFirst().stream())
                    .toList();
            CoreRequest next = fairShare.next(ready, held).orElse(null);
            // A request that must wait for a moment keeps its turn, so nothing starts ahead of it.
            if (next == null || (free.fits(next) && free.mustWait(next))) {
                break;
            } else if (free.fits(next)) {
                fairShare.noteStart(next);
                held.add(CoresInUse.Holder.of(next.info()), next.cores());
                requireNonNull(lines.get(next.line())).remove(next);
                starts.add(new Start(next, free.take(next)));
                // A framework's next request has the same name, and its wait begins now.
                overtaken.remove(next.name());
                hopes.remove(next.name());
            } else if (!hopes.computeIfAbsent(next.name(), first -> Deadline.after(makingWay))
                            .hasPassed()
                    || isOverdue(next)) {
                keptFor.add(next.name());
                free.keepFor(next);
            }
        }
        noteOvertaken(lines.values(), !starts.isEmpty());

        List<CoreRequest> left = lines.values().stream()
                .flatMap(Deque::stream)
                .filter(coreRequest -> !(coreRequest instanceof CoreRequest.OfSweep))
                .toList();
        int soonFree = free.free() + yieldable;
        boolean jobWaits = !keptFor.isEmpty()
                || left.stream()
                        .anyMatch(job ->
                                held.allowMore(job.info(), job.cores()) && (job.cores() <= soonFree || isOverdue(job)));
        Set<Integer> yielding = sweepDemands.stream()
                .filter(sweep -> jobWaits
                        || fillsItsUsersCap(sweep, left, held)
                        || (starts.isEmpty() && hasMoreThanItsShare(sweep, sweepDemands, held)))
                .map(sweep -> sweep.request().sweep().id())
                .collect(Collectors.toSet());
        return new Outcome(starts, yielding);
    }

    /** Whether sweeps will soon release enough cores for the job, or it has been overtaken for too long. */
    private boolean isWorthWaitingFor(CoreRequest job, int soonFree) {
        Deadline hope = hopes.get(job.name());
        return !(job instanceof CoreRequest.OfSweep)
                && (isOverdue(job) || (job.cores() <= soonFree && (hope == null || !hope.hasPassed())));
    }

    private static boolean fillsItsUsersCap(SweepDemand sweepDemand, List<CoreRequest> jobs, CoresInUse held) {
        SubmissionInfo own = sweepDemand.info();
        return !held.allowMore(own, 0)
                || jobs.stream()
                        .anyMatch(job -> CoresInUse.Holder.of(job.info()).equals(CoresInUse.Holder.of(own))
                                && !held.allowMore(own, job.cores()));
    }

    private boolean isOverdue(CoreRequest job) {
        Deadline impatient = overtaken.get(job.name());
        return impatient != null && impatient.hasPassed();
    }

    private void noteOvertaken(Collection<Deque<CoreRequest>> lines, boolean othersStarted) {
        Map<String, Deadline> next = new HashMap<>();
        for (Deque<CoreRequest> line : lines) {
            CoreRequest first = line.peek();
            if (first != null
                    && !(first instanceof CoreRequest.OfSweep)
                    && (othersStarted || overtaken.containsKey(first.name()))) {
                next.put(first.name(), overtaken.getOrDefault(first.name(), Deadline.after(waitLimit)));
            }
        }
        overtaken = next;
    }

    /** Cores move between sweeps only until each has its share, because every move costs a second. */
    private boolean hasMoreThanItsShare(SweepDemand sweep, List<SweepDemand> all, CoresInUse held) {
        String user = sweep.info().user();
        return all.stream()
                .filter(other -> other.wanted() > 0 && !other.equals(sweep))
                .filter(other -> other.info().user().equals(user) || held.allowMore(other.info(), 1))
                .anyMatch(other -> other.workers() == 0
                        || (other.workers() + 1) / share(other, all) <= (sweep.workers() - 1) / share(sweep, all));
    }

    private double share(SweepDemand sweepDemand, List<SweepDemand> sweepDemands) {
        SubmissionInfo own = sweepDemand.info();
        List<String> users = sweepDemands.stream()
                .map(SweepDemand::info)
                .filter(info -> info.queue().equals(own.queue()))
                .map(SubmissionInfo::user)
                .toList();
        return (double) weights.applyAsInt(own.queue())
                / Set.copyOf(users).size()
                / Collections.frequency(users, own.user());
    }
}
