package org.scmt.daemon.dispatch;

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
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.slurm.Shape;

/** Gives out the free cores, turn by turn, and says which sweeps should make way. It does no input or output. */
final class Sharing {
    private final ToIntFunction<String> weights;
    private final FairShare fairShare;
    private final Duration patience;
    private final Duration makingWay;
    private final Map<String, Deadline> hopes = new HashMap<>();
    private Map<String, Deadline> overtaken = Map.of();

    /** A sweep, with the workers that Slurm has of it and the number more that it could use. */
    record Crew(Claim.OfSweep claim, int workers, int wanted) {}

    /** The shape is what Slurm is to be asked for. */
    record Start(Claim claim, Shape shape) {}

    /**
     * What to do.
     *
     * @param yielding the ids of the sweeps whose workers should give up their cores
     */
    record Outcome(List<Start> starts, Set<Integer> yielding) {}

    /**
     * Two times bound the wait of a job that does not fit.
     *
     * @param patience how long smaller jobs may overtake it
     * @param makingWay how long cores are kept for it in the hope that sweeps' workers leave, which they do only between jobs
     */
    Sharing(ToIntFunction<String> weights, FairShare fairShare, Duration patience, Duration makingWay) {
        this.makingWay = makingWay;
        this.weights = weights;
        this.fairShare = fairShare;
        this.patience = patience;
    }

    /**
     * Takes what it starts out of the room, and adds it to the holdings.
     *
     * @param jobs those that wait, oldest first
     */
    Outcome share(List<Claim> jobs, List<Crew> crews, Room room, Holdings held) {
        Map<List<String>, Deque<Claim>> lines = new LinkedHashMap<>();
        Stream.concat(
                        jobs.stream().filter(room::couldFit),
                        crews.stream()
                                .flatMap(crew ->
                                        Collections.nCopies(
                                                Math.min(crew.wanted(), Math.max(1, room.free())), crew.claim())
                                                .stream()))
                .forEach(claim -> lines.computeIfAbsent(claim.line(), first -> new ArrayDeque<>())
                        .add(claim));
        fairShare.noteWaiting(lines.keySet().stream().map(line -> line.get(0)).collect(Collectors.toSet()));
        if (!hopes.isEmpty()) {
            hopes.keySet().retainAll(jobs.stream().map(Claim::name).collect(Collectors.toSet()));
        }
        int yieldable = crews.stream().mapToInt(Crew::workers).sum();
        List<Start> starts = new ArrayList<>();
        Set<String> keptFor = new HashSet<>();
        while (room.free() > 0) {
            int soonFree = yieldable == 0 ? 0 : room.free() + yieldable;
            List<Claim> ready = lines.values().stream()
                    .flatMap(line -> line.stream()
                            .filter(claim -> held.allowMore(claim.ticket(), claim.cores()))
                            .filter(claim -> room.fits(claim)
                                    || (!keptFor.contains(claim.name()) && isWorthWaitingFor(claim, soonFree)))
                            .findFirst()
                            .stream())
                    .toList();
            Claim next = fairShare.next(ready, held).orElse(null);
            if (next == null) {
                break;
            } else if (room.fits(next)) {
                fairShare.noteStart(next);
                held.add(Holdings.Holder.of(next.ticket()), next.cores());
                requireNonNull(lines.get(next.line())).remove(next);
                starts.add(new Start(next, room.take(next)));
            } else if (!hopes.computeIfAbsent(next.name(), first -> Deadline.after(makingWay))
                            .hasPassed()
                    || isOverdue(next)) {
                keptFor.add(next.name());
                room.keepFor(next);
            }
        }
        noteOvertaken(lines.values(), !starts.isEmpty());

        List<Claim> left = lines.values().stream()
                .flatMap(Deque::stream)
                .filter(claim -> !(claim instanceof Claim.OfSweep))
                .toList();
        int soonFree = room.free() + yieldable;
        boolean jobWaits = !keptFor.isEmpty()
                || left.stream()
                        .anyMatch(job -> held.allowMore(job.ticket(), job.cores())
                                && (job.cores() <= soonFree || isOverdue(job)));
        return new Outcome(
                starts,
                crews.stream()
                        .filter(crew -> jobWaits
                                || fillsItsUsersCap(crew, left, held)
                                || (starts.isEmpty() && hasMoreThanItsShare(crew, crews, held)))
                        .map(crew -> crew.claim().sweep().id())
                        .collect(Collectors.toSet()));
    }

    /** Sweeps would soon make way for it, or it has been overtaken for long enough. */
    private boolean isWorthWaitingFor(Claim job, int soonFree) {
        Deadline hope = hopes.get(job.name());
        return !(job instanceof Claim.OfSweep)
                && (isOverdue(job) || (job.cores() <= soonFree && (hope == null || !hope.hasPassed())));
    }

    private static boolean fillsItsUsersCap(Crew crew, List<Claim> jobs, Holdings held) {
        Ticket own = crew.claim().ticket();
        return !held.allowMore(own, 0)
                || jobs.stream()
                        .anyMatch(job -> Holdings.Holder.of(job.ticket()).equals(Holdings.Holder.of(own))
                                && !held.allowMore(own, job.cores()));
    }

    private boolean isOverdue(Claim job) {
        Deadline impatient = overtaken.get(job.name());
        return impatient != null && impatient.hasPassed();
    }

    private void noteOvertaken(Collection<Deque<Claim>> lines, boolean othersStarted) {
        Map<String, Deadline> next = new HashMap<>();
        for (Deque<Claim> line : lines) {
            Claim first = line.peek();
            if (first != null
                    && !(first instanceof Claim.OfSweep)
                    && (othersStarted || overtaken.containsKey(first.name()))) {
                next.put(first.name(), overtaken.getOrDefault(first.name(), Deadline.after(patience)));
            }
        }
        overtaken = next;
    }

    /** Between sweeps, workers change hands only until each has its share, since every change costs a second. */
    private boolean hasMoreThanItsShare(Crew crew, List<Crew> crews, Holdings held) {
        return crews.stream()
                .filter(other -> other.wanted() > 0 && !other.equals(crew))
                .filter(other -> other.claim()
                                .ticket()
                                .user()
                                .equals(crew.claim().ticket().user())
                        || held.allowMore(other.claim().ticket(), 1))
                .anyMatch(other -> other.workers() == 0
                        || (other.workers() + 1) / share(other, crews) <= (crew.workers() - 1) / share(crew, crews));
    }

    private double share(Crew crew, List<Crew> crews) {
        Ticket own = crew.claim().ticket();
        List<String> users = crews.stream()
                .map(other -> other.claim().ticket())
                .filter(ticket -> ticket.queue().equals(own.queue()))
                .map(Ticket::user)
                .toList();
        return (double) weights.applyAsInt(own.queue())
                / Set.copyOf(users).size()
                / Collections.frequency(users, own.user());
    }
}
