package org.scmt.daemon.dispatch;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Shape;
import org.scmt.daemon.slurm.SlurmNode;

/**
 * The cores and the memory that are free at one moment. Where a job runs stays Slurm's choice, unless it matters. A node
 * with a policy is offered to one of SCMT's jobs at a time, and only when the others are full, since its limits need to
 * know what it got.
 */
final class Room {
    private final List<SlurmNode> known;
    private final Map<String, Warden.Terms> policed;
    private final List<Allocation> ours;
    private final MemoryShares shares;
    private final Map<String, SlurmNode> free = new LinkedHashMap<>();
    private final Set<String> offeredAlready = new HashSet<>();

    /** Thousands of jobs may wait, and most are alike. */
    private final Map<List<Object>, Map<SlurmNode, Integer>> placements = new ConcurrentHashMap<>();

    private final Map<List<Object>, Boolean> possible = new ConcurrentHashMap<>();

    Room(List<SlurmNode> nodes, List<Allocation> all, Map<String, Warden.Terms> policed) {
        this.known = nodes;
        this.policed = policed;
        this.ours = all.stream().filter(Tracker::isOurs).toList();
        this.shares = MemoryShares.of(nodes);
        open().forEach(node -> free.put(node.name(), node));
        for (Allocation ahead : all) {
            if (free() > 0 && (Tracker.isOurs(ahead) ? !ahead.hasStarted() : ahead.stage() == Allocation.Stage.NEXT)) {
                occupy(ahead.shape(), Placement.of(ahead.shape(), free.values(), shares::on));
            }
        }
    }

    /** All the cores that take SCMT's jobs now, free or not. */
    int capacity() {
        return open().filter(this::takesOurs).mapToInt(SlurmNode::cores).sum();
    }

    int free() {
        return free.values().stream().mapToInt(SlurmNode::idle).sum();
    }

    boolean fits(Claim claim) {
        return !placementOf(claim).isEmpty();
    }

    /** Whether it would fit if nothing ran. */
    boolean couldFit(Claim claim) {
        return possible.computeIfAbsent(kindOf(claim), first -> {
            List<SlurmNode> empty = open().filter(node -> claim instanceof Claim.OfPlain || takesOurs(node))
                    .map(SlurmNode::emptied)
                    .toList();
            return !Placement.of(shares.asAsked(claim), empty, shares::on).isEmpty();
        });
    }

    /** For a claim that fits. Returns what Slurm is to be asked for. */
    Shape take(Claim claim) {
        Shape shape = shares.asAsked(claim);
        Map<SlurmNode, Integer> placement = placementOf(claim);
        occupy(shape, placement);
        boolean byShare = shares.differ() && shape.memory().equals(Shape.Memory.SHARE);
        List<String> spared = known.stream()
                .map(SlurmNode::name)
                .filter(node -> byShare || policed.containsKey(node))
                .filter(node -> placement.keySet().stream()
                        .noneMatch(chosen -> chosen.name().equals(node)))
                .toList();
        int share = placement.keySet().stream().mapToInt(shares::on).min().orElseThrow();
        return (byShare ? shape.with(new Shape.Memory(0, share)) : shape).without(spared);
    }

    /** Nothing more starts on the nodes that it could use. */
    void keepFor(Claim claim) {
        free.values().removeIf(claim.shape()::allows);
        placements.clear();
    }

    private void occupy(Shape shape, Map<SlurmNode, Integer> placement) {
        placement.forEach((node, cores) -> {
            free.put(node.name(), node.less(cores, Placement.memoryTaken(shape, cores, shares.on(node))));
            offeredAlready.add(node.name());
        });
        placements.clear();
    }

    private Map<SlurmNode, Integer> placementOf(Claim claim) {
        return placements.computeIfAbsent(kindOf(claim), first -> {
            Map<SlurmNode, Integer> unpoliced =
                    placeOn(node -> claim instanceof Claim.OfPlain || !policed.containsKey(node.name()), claim);
            return unpoliced.isEmpty() && !policed.isEmpty()
                    ? placeOn(node -> isOffered(node, claim), claim)
                    : unpoliced;
        });
    }

    private Map<SlurmNode, Integer> placeOn(Predicate<SlurmNode> usable, Claim claim) {
        return Placement.of(
                shares.asAsked(claim), free.values().stream().filter(usable).toList(), shares::on);
    }

    private static List<Object> kindOf(Claim claim) {
        return List.of(claim.shape(), claim instanceof Claim.OfSweep ? claim.name() : claim.getClass());
    }

    private Stream<SlurmNode> open() {
        return known.stream().filter(node -> node.standing() == SlurmNode.Standing.OPEN);
    }

    private boolean takesOurs(SlurmNode node) {
        Warden.Terms terms = policed.get(node.name());
        return terms == null
                || (terms.verdict().state() == Verdict.Mood.OPEN
                        && terms.policy().totalJobLimit() > 0);
    }

    private boolean isOffered(SlurmNode node, Claim claim) {
        Warden.Terms terms = policed.get(node.name());
        if (terms == null) {
            return true;
        }
        List<String> there = ours.stream()
                .filter(one -> one.nodes().contains(node.name()))
                .map(Allocation::name)
                .toList();
        return takesOurs(node)
                && !offeredAlready.contains(node.name())
                && there.size() < terms.policy().totalJobLimit()
                && (!(claim instanceof Claim.OfSweep)
                        || Collections.frequency(there, claim.name())
                                < terms.policy().jobLimit());
    }
}
