package org.scmt.daemon.dispatch;

import org.scmt.api.SweepCalls;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Ticket;

/** Something that waits for cores: a job, or one more worker of a sweep. */
sealed interface Claim {
    Ticket ticket();

    int cores();

    /** Its name in Slurm. */
    String name();

    /** A user's jobs stand in one line in each queue, and each sweep is a line of its own. */
    String line();

    record OfJob(BatchJob job) implements Claim {
        static final String PREFIX = "scmt-job-";

        @Override
        public Ticket ticket() {
            return job.ticket();
        }

        @Override
        public int cores() {
            return job.work().tasks();
        }

        @Override
        public String name() {
            return PREFIX + job.id();
        }

        @Override
        public String line() {
            return "jobs";
        }
    }

    record OfSweep(Sweep sweep, SweepCalls.Report report) implements Claim {
        static final String PREFIX = "scmt-sweep-";

        @Override
        public Ticket ticket() {
            return sweep.ticket();
        }

        @Override
        public int cores() {
            return 1;
        }

        @Override
        public String name() {
            return PREFIX + sweep.id();
        }

        @Override
        public String line() {
            return name();
        }
    }
}
