package org.scmt.api.monitoring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments.Nothing;
import org.scmt.invoked.Action;

/**
 * The relay tree.
 *
 * @param fanOut 0 if there is no tree
 * @param nodes level by level, and then those that are not in the tree
 * @param lastRepair the latest that has ended since the daemon started
 */
public record TreeInfo(
        int fanOut, List<Place> nodes, @Nullable Repair lastRepair) {
    public static final Action<Nothing, TreeInfo> ACTION = new Action<>("tree", Nothing.class, TreeInfo.class);

    /**
     * One node.
     *
     * @param parent a node, or "master"
     * @param state "attached", "attaching", or "direct" for a node that is not in the tree
     * @param reason why a node is left out
     */
    public record Place(
            String node,
            String parent,
            String state,
            @Nullable String reason) {}

    /**
     * What followed the loss of nodes.
     *
     * @param millis from noticing the first loss until every node had its parent
     */
    public record Repair(List<String> lost, List<String> moved, long millis) {}
}
