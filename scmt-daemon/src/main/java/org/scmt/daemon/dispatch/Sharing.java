package org.scmt.daemon.dispatch;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.jobs.Ticket;

/** Gives out the free cores, turn by turn, and says which sweeps should make way. It does no input or output. */
final class Sharing {
    private final ToIntFunction<String> weights;
    private final Turns turns;
    private final Duration patience;
    private final Duration makingWay;
    private final Map<String, Deadline> hopes = new HashMap<>();
    private Map<String, Deadline> overtaken = Map.of();

    /** A sweep, with the workers that Slurm has of it and the number more that it could use. */
    record Crew(Claim.OfSweep claim, int workers, int wanted) {}

    record Start(Claim claim, Set<String> excluded) {}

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
    Sharing(ToIntFunction<String> weights, Duration patience, Duration makingWay) {
        this.makingWay = makingWay;
        this.weights = weights;
        this.turns = new Turns(weights);
        this.patience = patience;
    }

    /**
     * Takes what it starts out of the room.
     *
     * @param jobs those that wait, oldest first
     * @param outsiders whether jobs from plain sbatch wait for cores
     */
    Outcome share(List<Claim.OfJob> jobs, List<Crew> crews, Room room, boolean outsiders) {
        Map<List<String>, Deque<Claim>> lines = new LinkedHashMap<>();
        Stream.concat(
                        jobs.stream().filter(job -> job.cores() <= room.capacity()),
                        crews.stream()
                                .flatMap(crew ->
                                        Collections.nCopies(Math.min(crew.wanted(), room.free()), crew.claim())
                                                .stream()))
                .forEach(claim -> lines.computeIfAbsent(Turns.lineOf(claim), first -> new ArrayDeque<>())
                        .add(claim));
        if (jobs.isEmpty() && crews.isEmpty()) {
            turns.reset();
        }
        if (!hopes.isEmpty()) {
            hopes.keySet().retainAll(jobs.stream().map(Claim::name).collect(Collectors.toSet()));
        }
        int yieldable = crews.stream().mapToInt(Crew::workers).sum();
        List<Start> starts = new ArrayList<>();
        while (room.free() > 0) {
            List<Claim> ready = lines.values().stream()
                    .flatMap(line -> candidate(line, room, yieldable).stream())
                    .toList();
            Claim next = turns.next(ready).orElse(null);
            if (next == null) {
                break;
            }
            if (!room.fits(next)) {
                if (hopes.computeIfAbsent(next.name(), first -> Deadline.after(makingWay))
                                .hasPassed()
                        && !isOverdue(next)) {
                    continue;
                }
                break;
            }
            turns.charge(next, ready);
            requireNonNull(lines.get(Turns.lineOf(next))).remove(next);
            starts.add(new Start(next, room.take(next)));
        }
        noteOvertaken(lines.values(), !starts.isEmpty());
        boolean jobWaits = outsiders
                || lines.values().stream()
                        .flatMap(Deque::stream)
                        .anyMatch(claim -> claim instanceof Claim.OfJob
                                && (claim.cores() <= room.free() + yieldable || isOverdue(claim)));
        return new Outcome(
                starts,
                crews.stream()
                        .filter(crew -> jobWaits || (starts.isEmpty() && hasMoreThanItsShare(crew, crews)))
                        .map(crew -> crew.claim().sweep().id())
                        .collect(Collectors.toSet()));
    }

    /** The first of a line that fits, unless one before it is worth keeping cores free for. */
    private Optional<Claim> candidate(Deque<Claim> line, Room room, int yieldable) {
        return line.stream()
                .filter(claim ->
                        room.fits(claim) || (claim instanceof Claim.OfJob && isWorthWaitingFor(claim, room, yieldable)))
                .findFirst();
    }

    /** Sweeps would soon make way for it, or it has been overtaken for long enough. */
    private boolean isWorthWaitingFor(Claim job, Room room, int yieldable) {
        Deadline hope = hopes.get(job.name());
        return isOverdue(job) || (job.cores() <= room.free() + yieldable && (hope == null || !hope.hasPassed()));
    }

    private boolean isOverdue(Claim job) {
        Deadline impatient = overtaken.get(job.name());
        return impatient != null && impatient.hasPassed();
    }

    private void noteOvertaken(Collection<Deque<Claim>> lines, boolean othersStarted) {
        Map<String, Deadline> next = new HashMap<>();
        for (Deque<Claim> line : lines) {
            if (line.peek() instanceof Claim.OfJob first
                    && first.cores() > 1
                    && (othersStarted || overtaken.containsKey(first.name()))) {
                next.put(first.name(), overtaken.getOrDefault(first.name(), Deadline.after(patience)));
            }
        }
        overtaken = next;
    }

    /** Between sweeps, workers change hands only until each has its share, since every change costs a second. */
    private boolean hasMoreThanItsShare(Crew crew, List<Crew> crews) {
        return crews.stream()
                .filter(other -> other.wanted() > 0 && !other.equals(crew))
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
