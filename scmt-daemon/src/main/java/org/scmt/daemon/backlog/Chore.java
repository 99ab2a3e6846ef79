package org.scmt.daemon.backlog;

import org.scmt.api.Mac;

/**
 * How far a command has got with one node.
 *
 * @param boot stands for the boot that is to end, or empty. With it, a restarted daemon sees that it has.
 */
public record Chore(Mac mac, Command command, Stage stage, String boot) {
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
        return stage == Stage.WORKING && command.kind() == Command.Kind.REMOVE;
    }

    public Chore at(Stage next) {
        return next.compareTo(stage) > 0 ? new Chore(mac, command, next, boot) : this;
    }

    public Chore withBoot(String id) {
        return new Chore(mac, command, stage, id);
    }
}
