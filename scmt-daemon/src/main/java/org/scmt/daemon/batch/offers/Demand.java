package org.scmt.daemon.batch.offers;

import java.util.Collection;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.slurm.ResourceRequest;

/**
 * The tasks that a framework could start.
 *
 * @param each what one of them needs
 */
public record Demand(Framework framework, int tasks, ResourceRequest each) {
    Demand less(int count) {
        return new Demand(framework, Math.max(0, tasks - count), each);
    }

    Demand without(Collection<String> nodes) {
        return new Demand(framework, tasks, each.without(nodes));
    }
}
