package org.scmt.daemon.batch.scheduler;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** Works out whether and how a job fits on some nodes. Like Slurm, it picks as few nodes as possible, fullest first. */
final class Placement {
    private record Offer(SlurmNode node, int tasks) {}

    private Placement() {}

    /**
     * The cores that the job takes on each node, or empty if it does not fit.
     *
     * @param share a node's MiB per core, for a job that requests no memory size
     */
    static Map<SlurmNode, Integer> of(
            ResourceRequest resources, Collection<SlurmNode> nodes, ToIntFunction<SlurmNode> share) {
        List<String> required = resources.where().required();
        ResourceRequest.Spread spread = resources.spread();
        Comparator<Offer> bestFirst = Comparator.<Offer, Boolean>comparing(
                        offer -> !required.contains(offer.node().name()))
                .thenComparingInt(offer -> -Math.min(offer.tasks(), resources.tasks()))
                .thenComparingInt(offer -> -share.applyAsInt(offer.node()))
                .thenComparingInt(Offer::tasks);
        List<Offer> offers = nodes.stream()
                .filter(resources::allows)
                .map(node -> new Offer(node, tasksOn(node, resources, share.applyAsInt(node))))
                .filter(offer -> offer.tasks() > 0)
                .sorted(bestFirst)
                .limit(spread.maxNodes() > 0 ? spread.maxNodes() : Integer.MAX_VALUE)
                .toList();

        Map<SlurmNode, Integer> cores = new LinkedHashMap<>();
        int nodesOwed = Math.max(spread.minNodes(), required.size());
        int tasksLeft = Math.max(resources.tasks(), nodesOwed);
        for (Offer offer : offers) {
            nodesOwed--;
            int tasks = Math.min(offer.tasks(), tasksLeft - Math.max(0, nodesOwed));
            if (tasks > 0) {
                cores.put(offer.node(), spread.exclusive() ? offer.node().cores() : tasks * resources.coresPerTask());
                tasksLeft -= tasks;
            }
        }
        List<String> used = cores.keySet().stream().map(SlurmNode::name).toList();
        return tasksLeft == 0 && used.containsAll(required) ? cores : Map.of();
    }

    static int memoryTaken(ResourceRequest resources, int cores, int share) {
        ResourceRequest.Memory memory = resources.memory();
        return memory.perNode() > 0 ? memory.perNode() : cores * (memory.perCore() > 0 ? memory.perCore() : share);
    }

    private static int tasksOn(SlurmNode node, ResourceRequest resources, int share) {
        ResourceRequest.Memory memory = resources.memory();
        if ((resources.spread().exclusive() && node.idle() < node.cores()) || memory.perNode() > node.freeMemory()) {
            return 0;
        }
        int cores = memory.perNode() > 0
                ? node.idle()
                : Math.min(node.idle(), node.freeMemory() / memoryTaken(resources, 1, share));
        int perNode = resources.spread().tasksPerNode();
        return Math.min(cores / resources.coresPerTask(), perNode > 0 ? perNode : Integer.MAX_VALUE);
    }
}
