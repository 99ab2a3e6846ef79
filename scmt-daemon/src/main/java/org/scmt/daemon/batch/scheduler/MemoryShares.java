package org.scmt.daemon.batch.scheduler;

import java.util.List;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/**
 * The memory that a core brings to a job that names none. Slurm knows only the least share of any node, so where nodes
 * differ, such a job is given the share of those that it goes to.
 */
record MemoryShares(int least, boolean differ) {
    /** Boards of one model differ by a little. */
    private static final double ALIKE = 1.1;

    static MemoryShares of(List<SlurmNode> nodes) {
        int least = nodes.stream().mapToInt(SlurmNode::memoryShare).min().orElse(1);
        return new MemoryShares(least, nodes.stream().anyMatch(node -> node.memoryShare() > least * ALIKE));
    }

    int on(SlurmNode node) {
        return node.memoryShare() > least * ALIKE ? node.memoryShare() : least;
    }

    /** Slurm shows the default of a plain job as if the job had named it. */
    ResourceRequest asAsked(CoreRequest coreRequest) {
        ResourceRequest resources = coreRequest.resources();
        return coreRequest instanceof CoreRequest.OfPlain && resources.memory().perCore() == least
                ? resources.with(ResourceRequest.Memory.SHARE)
                : resources;
    }
}
