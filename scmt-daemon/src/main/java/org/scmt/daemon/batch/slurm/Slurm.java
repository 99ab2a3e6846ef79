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

/** What the queues need of Slurm. An IOException says in a few words why it failed, and is an InterruptedIOException if time ran out. */
public interface Slurm {

    /** Every job that has not ended, whoever submitted it. */
    List<Allocation> allocations() throws IOException;

    List<SlurmNode> nodes() throws IOException;

    /** Returns Slurm's id for it. It is held until the order to release it. */
    long submit(Launch launch) throws IOException;

    /** Empty if Slurm has no record of it. */
    Optional<Ending> endingOf(long id) throws IOException;

    void order(Order order, Collection<Long> ids) throws IOException;

    /** Makes plain jobs wait for their turn. */
    void postpone(Collection<Allocation> jobs) throws IOException;

    /** Gives plain jobs their turn, with that many MiB for each core unless it is 0. */
    void admit(Collection<Allocation> jobs, int memoryPerCore) throws IOException;

    /** Adds a minute to its time limit. */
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
     * A batch job to be.
     *
     * @param timeLimit zero for none
     * @param flags more of sbatch's
     * @param environment NAME=VALUE, each ended by NUL, in Base64; empty for a plain one. Like the script, it travels as input.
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
        /** Slurm has a word for the time in which a job's processes are being ended, which hides how it went. */
        public boolean isFinal() {
            return !Set.of("PENDING", "CONFIGURING", "RUNNING", "SUSPENDED", "COMPLETING")
                    .contains(state);
        }
    }
}
