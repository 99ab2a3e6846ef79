package org.scmt.api.operations;

import org.jspecify.annotations.Nullable;
import org.scmt.api.master.Progress;
import org.scmt.invoked.Action;

/** The actions that reboot, upgrade, switch off, renumber and remove nodes. Names here are part of the protocol. */
public final class UpkeepCalls {
    /**
     * Upkeep that goes from node to node.
     *
     * @param atOnce 0 for a few
     * @param timeoutSeconds for each node to be healthy again, or 0 for the usual time
     * @param reboot after an upgrade
     * @param now whether running jobs are not waited for
     * @param detach whether the answer ends as soon as the work has begun
     */
    public record Rollout(String nodes, int atOnce, int timeoutSeconds, boolean reboot, boolean now, boolean detach) {}

    /** If another node has the id, the two nodes swap ids. */
    public record Renumber(String node, int id, boolean now, boolean detach) {}

    /**
     * Boards to remove.
     *
     * @param now whether their running jobs are not waited for
     * @param detach whether the answer ends as soon as the work has begun
     */
    public record Remove(String nodes, boolean now, boolean detach) {}

    /** A message about a removal, with the node's progress if the board is a node. */
    public record Removal(String message, @Nullable Progress progress) {}

    public static final Action<Rollout, Progress> REBOOT = new Action<>("reboot", Rollout.class, Progress.class);
    public static final Action<Rollout, Progress> UPGRADE = new Action<>("upgrade", Rollout.class, Progress.class);
    public static final Action<Rollout, Progress> POWEROFF = new Action<>("poweroff", Rollout.class, Progress.class);
    public static final Action<Renumber, Progress> RENUMBER = new Action<>("renumber", Renumber.class, Progress.class);
    public static final Action<Remove, Removal> REMOVE_DEVICE =
            new Action<>("remove-device", Remove.class, Removal.class);

    private UpkeepCalls() {}
}
