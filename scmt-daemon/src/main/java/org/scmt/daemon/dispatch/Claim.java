package org.scmt.daemon.dispatch;

import java.util.List;
import org.scmt.api.SweepCalls;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.jobs.SlurmName;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Shape;

/** Something that waits for cores: a job, a plain job of Slurm's, or one more worker of a sweep. */
sealed interface Claim {
    Ticket ticket();

    Shape shape();

    /** It is the only claim with that name. */
    String name();

    /** A user's jobs stand in one line in each queue, and each sweep is a line of its own. */
    default List<String> line() {
        return List.of(ticket().queue(), ticket().user(), this instanceof OfSweep ? name() : "jobs");
    }

    default int cores() {
        return shape().cores();
    }

    /** The shape keeps it to the nodes that its --on stands for now. */
    record OfJob(BatchJob job, Shape shape) implements Claim {
        @Override
        public Ticket ticket() {
            return job.ticket();
        }

        @Override
        public String name() {
            return SlurmName.of(job);
        }
    }

    record OfPlain(Allocation allocation) implements Claim {
        @Override
        public Ticket ticket() {
            return new Ticket(
                    allocation.user(),
                    JobQueue.DEFAULT,
                    "",
                    "",
                    allocation.times().submitted());
        }

        @Override
        public Shape shape() {
            return allocation.shape();
        }

        @Override
        public String name() {
            return "plain " + allocation.label();
        }
    }

    record OfSweep(Sweep sweep, SweepCalls.Report report) implements Claim {
        @Override
        public Ticket ticket() {
            return sweep.ticket();
        }

        @Override
        public Shape shape() {
            return Shape.ofTasks(1).without(report.unfit());
        }

        @Override
        public String name() {
            return SlurmName.of(sweep);
        }
    }
}
