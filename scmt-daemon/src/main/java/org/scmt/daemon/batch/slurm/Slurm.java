package org.scmt.daemon.batch.slurm;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Slurm's operations. An IOException gives a short reason, and an InterruptedIOException means a timeout. */
public interface Slurm {

    /** Every job that has not ended, whoever submitted it. */
    List<Allocation> allocations() throws IOException;

    List<SlurmNode> nodes() throws IOException;

    /** Returns the job's Slurm id. The job is held until it is released. */
    long submit(Launch launch) throws IOException;

    /** Empty if Slurm has no record of the job. */
    Optional<Ending> endingOf(long id) throws IOException;

    /** Jobs with a lower id are from before the controller last started from a record that may have been old. */
    long firstIdSinceCrash() throws IOException;

    void order(Order order, Collection<Long> ids) throws IOException;

    /** Makes plain jobs wait for their turn. */
    void postpone(Collection<Allocation> jobs) throws IOException;

    /** Lets postponed plain jobs start. Also sets their MiB per core, unless that is 0. */
    void admit(Collection<Allocation> jobs, int memoryPerCore) throws IOException;

    /** Adds a minute to the job's time limit. */
    void prolong(long id) throws IOException;

    void signal(int signal, long id) throws IOException;

    enum Order {
        HOLD,
        RELEASE,
        CANCEL,
        SUSPEND,
        RESUME
    }

    /**
     * A batch job to submit.
     *
     * @param timeLimit zero for none
     * @param flags more sbatch flags
     * @param environment NAME=VALUE, NUL-ended, in Base64; empty for a plain one. Sent on stdin, like the script.
     */
    record Launch(
            String name,
            String user,
            ResourceRequest resources,
            Duration timeLimit,
            String directory,
            Path output,
            List<String> flags,
            String environment,
            String script) {
        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * How a run ended.
     *
     * @param state Slurm's word for it, such as NODE_FAIL
     */
    record Ending(
            long id,
            String name,
            int uid,
            String state,
            int exit,
            String nodes,
            int cores,
            @Nullable Instant submitted,
            @Nullable Instant started,
            @Nullable Instant ended) {
        /** Empty if Slurm did not record both its start and its end. */
        public Optional<Duration> runTime() {
            return started == null || ended == null ? Optional.empty() : Optional.of(Duration.between(started, ended));
        }

        /** False while Slurm is still ending the job's processes, because that state hides the result. */
        public boolean isFinal() {
            return !Set.of("PENDING", "CONFIGURING", "RUNNING", "SUSPENDED", "COMPLETING")
                    .contains(state);
        }
    }
}
