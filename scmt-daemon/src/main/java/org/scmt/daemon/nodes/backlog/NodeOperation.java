package org.scmt.daemon.nodes.backlog;

import org.scmt.api.base.Mac;

/**
 * How far a command has got with one node.
 *
 * @param boot stands for the boot that is to end, or empty. With it, a restarted daemon sees that it has.
 */
public record NodeOperation(Mac mac, UpkeepRequest command, Stage stage, String boot) {
    public enum Stage {
        QUEUED,
        DRAINING,
        /** From here on it cannot be called off. */
        WORKING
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
