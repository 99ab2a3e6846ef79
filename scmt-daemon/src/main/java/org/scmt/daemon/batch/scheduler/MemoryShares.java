package org.scmt.daemon.batch.scheduler;

import java.util.List;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/**
 * The memory per core of a job that requests none. Slurm knows only the smallest share of any node. So if nodes differ,
 * such a job gets the share of the nodes that it runs on.
 */
record MemoryShares(int least, boolean differ) {
    /** Boards of the same model differ slightly in memory. */
    private static final double ALIKE = 1.1;

    static MemoryShares of(List<SlurmNode> nodes) {
        int least = nodes.stream().mapToInt(SlurmNode::memoryShare).min().orElse(1);
        return new MemoryShares(least, nodes.stream().anyMatch(node -> node.memoryShare() > least * ALIKE));
    }

    int on(SlurmNode node) {
        return node.memoryShare() > least * ALIKE ? node.memoryShare() : least;
    }

    /** Removes a plain job's default memory, which Slurm shows as if the job had requested it. */
    ResourceRequest asAsked(CoreRequest request) {
        ResourceRequest resources = request.resources();
        return request instanceof CoreRequest.OfPlain && resources.memory().perCore() == least
                ? resources.with(ResourceRequest.Memory.SHARE)
                : resources;
    }
}
