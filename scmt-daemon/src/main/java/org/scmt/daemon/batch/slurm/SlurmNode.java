package org.scmt.daemon.batch.slurm;

import java.util.Set;

/** A node as Slurm sees it, with memory in MiB. */
public record SlurmNode(
        String name, State state, int idle, int cores, int freeMemory, int memory, Set<String> features) {
    public enum State {
        OPEN,
        /** The node is drained or given up. Slurm knows what runs there. */
        CLOSED,
        /** The node has not reported to Slurm, so anything may be running there. */
        SILENT
    }

    /** One core's share of its memory. */
    public int memoryShare() {
        return Math.max(1, memory / Math.max(1, cores));
    }

    public SlurmNode emptied() {
        return new SlurmNode(name, state, cores, cores, memory, memory, features);
    }

    public SlurmNode less(int takenCores, int takenMemory) {
        return new SlurmNode(name, state, idle - takenCores, cores, freeMemory - takenMemory, memory, features);
    }
}
