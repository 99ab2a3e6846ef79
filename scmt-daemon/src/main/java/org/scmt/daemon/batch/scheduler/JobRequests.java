package org.scmt.daemon.batch.scheduler;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;
import org.scmt.invoked.Refusal;

/** Builds the core requests of the waiting jobs. Each group is looked up once, however many jobs name it. */
final class JobRequests {
    private final NodeView view;
    private final List<SlurmNode> nodes;
    private final Map<String, List<String>> others = new ConcurrentHashMap<>();

    JobRequests(NodeView view, List<SlurmNode> nodes) {
        this.view = view;
        this.nodes = nodes;
    }

    CoreRequest.OfJob of(BatchJob job) {
        return new CoreRequest.OfJob(job, shapeOf(job.work().options()));
    }

    ResourceRequest shapeOf(JobOptions options) {
        return options.on().isEmpty()
                ? options.resources()
                : options.resources().without(others.computeIfAbsent(options.on(), this::outside));
    }

    private List<String> outside(String nodeSet) {
        List<String> names = new ArrayList<>(nodes.stream().map(SlurmNode::name).toList());
        try {
            names.removeAll(Set.copyOf(view.select(nodeSet)));
        } catch (Refusal e) {
            // The group was removed or is empty. The job waits, and its status says why.
        }
        return names;
    }
}
