package org.scmt.daemon.slurm;

import java.util.Set;

/**
 * A job that Slurm has, and that has not ended.
 *
 * @param nodes those it runs on
 * @param excluded those it may not run on
 */
public record Allocation(
        long id, String name, String user, Stage stage, int cores, Set<String> nodes, Set<String> excluded) {

    public enum Stage {
        HELD,
        /** It starts as soon as there are cores for it. */
        NEXT,
        /** It waits for something else, such as a time or one certain node. */
        BLOCKED,
        RUNNING,
        SUSPENDED,
        ENDING
    }

    public boolean hasStarted() {
        return stage.compareTo(Stage.RUNNING) >= 0;
    }

    public Allocation named(String other) {
        return new Allocation(id, other, user, stage, cores, nodes, excluded);
    }
}
