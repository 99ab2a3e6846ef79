package org.scmt.daemon.batch.offers;

import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.slurm.Portion;

/** Room for some tasks on one node. It is kept for one framework until that answers, or the offer expires. */
public record Offer(String id, Framework framework, Portion forOneTask, int tasks, Deadline expires) {
    public Portion whole() {
        return forOneTask.times(tasks);
    }
}
