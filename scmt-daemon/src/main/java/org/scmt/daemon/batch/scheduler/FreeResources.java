package org.scmt.daemon.batch.scheduler;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.policies.PolicyVerdict;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/**
 * The cores and memory that are free at one moment. Slurm chooses where a job runs, unless the choice matters. A node
 * with a policy is offered to one of SCMT's jobs at a time, and only when the other nodes are full, because the
 * policy's limits depend on which jobs the node got.
 */
final class FreeResources {
    private final List<SlurmNode> known;
    private final Map<String, PolicyMonitor.Terms> policyTerms;
    private final List<Allocation> ours;
    private final MemoryShares shares;
    private final long allCores;
    private final long allMemory;
    private final Map<String, SlurmNode> free = new LinkedHashMap<>();
    private final Set<String> offeredAlready = new HashSet<>();

    /** A cache, because thousands of jobs may wait and most are alike. */
    private final Map<List<Object>, Map<SlurmNode, Integer>> placements = new ConcurrentHashMap<>();

    private final Map<List<Object>, Boolean> possible = new ConcurrentHashMap<>();

    private boolean exact;
    private boolean promised;
    private boolean plainJobStarts;

    FreeResources(List<SlurmNode> nodes, List<Allocation> all, Map<String, PolicyMonitor.Terms> policyTerms) {
        this.known = nodes;
        this.policyTerms = policyTerms;
        this.ours = all.stream().filter(JobTracker::isOurs).toList();
        this.shares = MemoryShares.of(nodes);
        this.allCores = open().mapToLong(SlurmNode::cores).sum();
        this.allMemory = open().mapToLong(SlurmNode::memory).sum();
        open().forEach(node -> free.put(node.name(), node));
        for (Allocation ahead : all) {
            plainJobStarts |= !JobTracker.isOurs(ahead) && ahead.stage() == Allocation.Stage.NEXT;
            if (free() > 0
                    && (JobTracker.isOurs(ahead) ? !ahead.hasStarted() : ahead.stage() == Allocation.Stage.NEXT)) {
                occupy(ahead.resources(), Placement.of(ahead.resources(), free.values(), shares::on));
            }
        }
    }

    /** All the cores that take SCMT's jobs now, free or not. */
    int capacity() {
        return open().filter(this::takesOurs).mapToInt(SlurmNode::cores).sum();
    }

    /** The larger of two fractions: of the open nodes' cores, and of their memory. */
    double dominantShare(long cores, long memory) {
        return Math.max((double) cores / Math.max(1, allCores), (double) memory / Math.max(1, allMemory));
    }

    int free() {
        return free.values().stream().mapToInt(SlurmNode::idle).sum();
    }

    boolean fits(CoreRequest request) {
        return !placementOf(request).isEmpty();
    }

    /** Slurm may put a plain job on any free core. So none is admitted beside an offer, and no offer is made beside one. */
    boolean mustWait(CoreRequest request) {
        return request instanceof CoreRequest.OfPlain
                ? promised
                : request instanceof CoreRequest.OfFramework && plainJobStarts;
    }

    /** Whether the request would fit if nothing were running. */
    boolean couldFit(CoreRequest request) {
        return possible.computeIfAbsent(kindOf(request), first -> {
            List<SlurmNode> empty = open().filter(node -> request instanceof CoreRequest.OfPlain || takesOurs(node))
                    .map(SlurmNode::emptied)
                    .toList();
            return !Placement.of(shares.asAsked(request), empty, shares::on).isEmpty();
        });
    }

    /** The request must fit. Returns the resources to ask Slurm for. */
    ResourceRequest take(CoreRequest request) {
        ResourceRequest resources = shares.asAsked(request);
        Map<SlurmNode, Integer> placement = placementOf(request);
        occupy(resources, placement);
        plainJobStarts |= request instanceof CoreRequest.OfPlain;
        if (request instanceof CoreRequest.OfFramework) {
            promised = true;
            SlurmNode node = placement.keySet().iterator().next();
            int memory = Placement.memoryTaken(resources, resources.cores(), shares.on(node));
            return new Portion(node.name(), resources.cores(), memory).asRequest();
        }
        boolean byShare = shares.differ() && resources.memory().equals(ResourceRequest.Memory.SHARE);
        List<String> spared = known.stream()
                .map(SlurmNode::name)
                .filter(node -> exact || byShare || policyTerms.containsKey(node))
                .filter(node -> placement.keySet().stream()
                        .noneMatch(chosen -> chosen.name().equals(node)))
                .toList();
        int share = placement.keySet().stream().mapToInt(shares::on).min().orElseThrow();
        return (byShare ? resources.with(new ResourceRequest.Memory(0, share)) : resources).without(spared);
    }

    /** From now on a job runs where it is placed here. Slurm might otherwise choose cores that are on offer. */
    void placeExactly() {
        exact = true;
    }

    /** Notes a promise whose cores are counted already: a task that is pending in Slurm. */
    void notePromise() {
        promised = true;
    }

    /** Takes what a framework was promised, or as much of it as is still free. */
    void setAside(Portion portion) {
        free.computeIfPresent(
                portion.node(),
                (name, node) -> node.less(
                        Math.min(node.idle(), portion.cores()), Math.min(node.freeMemory(), portion.memory())));
        offeredAlready.add(portion.node());
        promised = true;
        placements.clear();
    }

    /** Reserves the nodes that the request could use, so that nothing more starts on them. */
    void keepFor(CoreRequest request) {
        free.values().removeIf(request.resources()::allows);
        placements.clear();
    }

    private void occupy(ResourceRequest resources, Map<SlurmNode, Integer> placement) {
        placement.forEach((node, cores) -> {
            free.put(node.name(), node.less(cores, Placement.memoryTaken(resources, cores, shares.on(node))));
            offeredAlready.add(node.name());
        });
        placements.clear();
    }

    private Map<SlurmNode, Integer> placementOf(CoreRequest request) {
        return placements.computeIfAbsent(kindOf(request), first -> {
            Map<SlurmNode, Integer> unpoliced = placeOn(
                    node -> request instanceof CoreRequest.OfPlain || !policyTerms.containsKey(node.name()), request);
            return unpoliced.isEmpty() && !policyTerms.isEmpty()
                    ? placeOn(node -> isOffered(node, request), request)
                    : unpoliced;
        });
    }

    private Map<SlurmNode, Integer> placeOn(Predicate<SlurmNode> usable, CoreRequest request) {
        return Placement.of(
                shares.asAsked(request), free.values().stream().filter(usable).toList(), shares::on);
    }

    private static List<Object> kindOf(CoreRequest request) {
        return List.of(
                request.resources(), request instanceof CoreRequest.OfSweep ? request.name() : request.getClass());
    }

    private Stream<SlurmNode> open() {
        return known.stream().filter(node -> node.state() == SlurmNode.State.OPEN);
    }

    private boolean takesOurs(SlurmNode node) {
        PolicyMonitor.Terms terms = policyTerms.get(node.name());
        return terms == null
                || (terms.verdict().state() == PolicyVerdict.State.OPEN
                        && terms.policy().totalJobLimit() > 0);
    }

    private boolean isOffered(SlurmNode node, CoreRequest request) {
        PolicyMonitor.Terms terms = policyTerms.get(node.name());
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
                && (!(request instanceof CoreRequest.OfSweep)
                        || Collections.frequency(there, request.name())
                                < terms.policy().jobLimit());
    }
}
