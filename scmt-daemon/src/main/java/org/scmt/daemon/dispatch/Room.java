package org.scmt.daemon.dispatch;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Slurm;

/**
 * The cores that are free at one moment. It only counts: where a job runs is Slurm's choice. A node with a policy
 * is offered to one job at a time, and only when the others are full, since its limits need to know what it got.
 */
final class Room {
    private final Map<String, Warden.Terms> policed;
    private final Map<String, Slurm.Slots> plain = new HashMap<>();
    private final Map<String, Integer> offered = new TreeMap<>();
    private final List<Allocation> ours;
    private final int capacity;
    private int free;

    Room(List<Slurm.Slots> nodes, List<Allocation> all, List<Allocation> ours, Map<String, Warden.Terms> policed) {
        this.policed = policed;
        this.ours = ours;
        int total = 0;
        for (Slurm.Slots node : nodes) {
            Warden.Terms terms = policed.get(node.node());
            if (terms == null) {
                plain.put(node.node(), node);
                free += node.idle();
                total += node.total();
            } else if (terms.verdict().state() == Verdict.Mood.OPEN
                    && terms.policy().totalJobLimit() > 0) {
                total += node.total();
                if (node.idle() > 0 && on(node.node()).count() < terms.policy().totalJobLimit()) {
                    offered.put(node.node(), node.idle());
                }
            }
        }
        capacity = total;
        Set<Allocation> own = Set.copyOf(ours);
        for (Allocation ahead : all) {
            if (ahead.stage() == Allocation.Stage.NEXT || (!ahead.hasStarted() && own.contains(ahead))) {
                occupy(
                        ahead.cores(),
                        offered.keySet().stream()
                                .filter(node -> !ahead.excluded().contains(node))
                                .toList());
            }
        }
    }

    private Stream<Allocation> on(String node) {
        return ours.stream().filter(allocation -> allocation.nodes().contains(node));
    }

    /** All the cores that take jobs now, free or not. */
    int capacity() {
        return capacity;
    }

    /** The most that one job could have. */
    int free() {
        return Math.max(0, free)
                + offered.values().stream().mapToInt(Integer::intValue).sum();
    }

    boolean fits(Claim claim) {
        return claim.cores()
                <= plainFor(claim) + offeredTo(claim).mapToInt(offered::get).sum();
    }

    /** For a claim that fits. Returns the nodes that it must keep off. */
    Set<String> take(Claim claim) {
        List<String> chosen = new ArrayList<>();
        int lacking = claim.cores() - plainFor(claim);
        for (String node : offeredTo(claim).toList()) {
            if (lacking > 0) {
                chosen.add(node);
                lacking -= offered.getOrDefault(node, 0);
            }
        }
        occupy(claim.cores(), chosen);
        Set<String> excluded = new TreeSet<>(policed.keySet());
        chosen.forEach(excluded::remove);
        unfitFor(claim).filter(plain::containsKey).forEach(excluded::add);
        return excluded;
    }

    private void occupy(int cores, List<String> policedNodes) {
        int rest = cores;
        for (String node : policedNodes) {
            rest -= Objects.requireNonNullElse(offered.remove(node), 0);
        }
        free -= Math.max(0, rest);
    }

    private int plainFor(Claim claim) {
        return Math.max(
                0,
                free
                        - unfitFor(claim)
                                .map(plain::get)
                                .filter(Objects::nonNull)
                                .mapToInt(Slurm.Slots::idle)
                                .sum());
    }

    private Stream<String> offeredTo(Claim claim) {
        if (!(claim instanceof Claim.OfSweep sweep)) {
            return offered.keySet().stream();
        }
        return offered.keySet().stream()
                .filter(node -> !sweep.report().unfit().contains(node))
                .filter(node -> on(node).filter(worker -> worker.name().equals(claim.name()))
                                .count()
                        < requireNonNull(policed.get(node)).policy().jobLimit());
    }

    private static Stream<String> unfitFor(Claim claim) {
        return claim instanceof Claim.OfSweep sweep
                ? sweep.report().unfit().stream().distinct()
                : Stream.empty();
    }
}
