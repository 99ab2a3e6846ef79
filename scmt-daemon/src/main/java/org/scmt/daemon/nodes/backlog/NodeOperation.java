package org.scmt.daemon.nodes.backlog;

import org.scmt.api.base.Mac;

/**
 * The progress of an upkeep request on one node.
 *
 * @param boot identifies the boot that is to end, or empty. A restarted daemon uses it to detect the reboot.
 */
public record NodeOperation(Mac mac, UpkeepRequest command, Stage stage, String boot) {
    public enum Stage {
        QUEUED,
        DRAINING,
        /** From this stage on, the operation cannot be cancelled. */
        WORKING,
        /** The node's outlet may be cut, once the other nodes on it have got this far too. */
        SHUT_DOWN,
        /** The node's outlet, or its root, has been switched. */
        SWITCHED
    }

    public boolean hasReached(Stage other) {
        return stage.compareTo(other) >= 0;
    }

    public boolean drains() {
        return stage != Stage.QUEUED;
    }

    public boolean takesNodeApart() {
        return stage == Stage.WORKING && command.kind() == UpkeepRequest.Kind.REMOVE;
    }

    public NodeOperation at(Stage next) {
        return next.compareTo(stage) > 0 ? new NodeOperation(mac, command, next, boot) : this;
    }

    public NodeOperation withBoot(String id) {
        return new NodeOperation(mac, command, stage, id);
    }
}
