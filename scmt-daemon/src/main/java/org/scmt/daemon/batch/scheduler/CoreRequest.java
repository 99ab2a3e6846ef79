package org.scmt.daemon.batch.scheduler;

import java.time.Instant;
import java.util.List;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;

/** Something that waits for cores: a job, a plain job of Slurm's, a sweep's next worker or a framework's next task. */
sealed interface CoreRequest {
    SubmissionInfo info();

    ResourceRequest resources();

    /** Unique to the job, the sweep or the framework. */
    String name();

    /** The waiting line of this request. A user's jobs share one line per queue, and each sweep has its own. */
    default List<String> line() {
        return List.of(queue(), info().user(), this instanceof OfSweep ? name() : "jobs");
    }

    default String queue() {
        return info().queue();
    }

    default int cores() {
        return resources().cores();
    }

    /** The resources limit the job to the nodes that its --on currently matches. */
    record OfJob(BatchJob job, ResourceRequest resources) implements CoreRequest {
        @Override
        public SubmissionInfo info() {
            return job.info();
        }

        @Override
        public String name() {
            return SlurmName.of(job);
        }
    }

    record OfPlain(Allocation allocation) implements CoreRequest {
        @Override
        public SubmissionInfo info() {
            Instant submitted = allocation.times().submitted();
            return new SubmissionInfo(allocation.user(), JobQueue.DEFAULT, "", "", submitted);
        }

        @Override
        public ResourceRequest resources() {
            return allocation.resources();
        }

        @Override
        public String name() {
            return "plain " + allocation.label();
        }
    }

    /** Its turn ends in an offer, and starts nothing. */
    record OfFramework(Framework framework, ResourceRequest resources) implements CoreRequest {
        @Override
        public SubmissionInfo info() {
            return framework.info();
        }

        @Override
        public String name() {
            return "framework " + framework.id();
        }

        /** A user's frameworks share one line per queue, which {@link DominantShares} puts in order. */
        @Override
        public List<String> line() {
            return List.of(queue(), framework.user(), "frameworks");
        }
    }

    record OfSweep(Sweep sweep, SweepCalls.Report report) implements CoreRequest {
        @Override
        public SubmissionInfo info() {
            return sweep.info();
        }

        @Override
        public ResourceRequest resources() {
            return ResourceRequest.ofTasks(1).without(report.unfit());
        }

        @Override
        public String name() {
            return SlurmName.of(sweep);
        }
    }
}
