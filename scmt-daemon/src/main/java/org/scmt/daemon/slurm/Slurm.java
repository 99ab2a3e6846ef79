package org.scmt.daemon.slurm;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the queues need of Slurm. An IOException says in a few words why it failed, and is an InterruptedIOException if time ran out. */
public interface Slurm {
    /** The plugin that sets it up. */
    String PLUGIN = "slurm";

    /** Every job that has not ended, whoever submitted it. */
    List<Allocation> allocations() throws IOException;

    /** The nodes that take jobs now. */
    List<Slots> slots() throws IOException;

    /** The cores of all nodes, also of those that take no jobs now. */
    int size() throws IOException;

    /** Returns Slurm's id for it. */
    long submit(Launch launch) throws IOException;

    /** Empty if Slurm has no record of it. */
    Optional<Ending> endingOf(long id) throws IOException;

    void order(Order order, Collection<Long> ids) throws IOException;

    void signal(int signal, long id) throws IOException;

    enum Order {
        HOLD,
        RELEASE,
        CANCEL,
        SUSPEND,
        RESUME
    }

    record Slots(String node, int idle, int total) {}

    /**
     * A batch job to be.
     *
     * @param script travels as input, so it may hold secrets
     * @param held whether it must wait for the order to release it
     */
    record Launch(
            String name,
            String user,
            int tasks,
            String directory,
            Path output,
            Set<String> excluded,
            boolean held,
            String script) {}

    /**
     * How a job ended.
     *
     * @param state Slurm's word for it, such as NODE_FAIL
     */
    record Ending(
            String name,
            String state,
            int exit,
            String nodes,
            @Nullable Instant started,
            @Nullable Instant ended) {
        /** Slurm has a word for the time in which a job's processes are being ended, which hides how it went. */
        public boolean isFinal() {
            return !Set.of("PENDING", "CONFIGURING", "RUNNING", "SUSPENDED", "COMPLETING")
                    .contains(state);
        }
    }
}
