package org.scmt.daemon.nodes.backlog;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.scmt.api.base.Mac;

/**
 * An admin's upkeep request. It has a NodeOperation for each of its nodes.
 *
 * @param waitLimit the timeout for each wait, except the wait for jobs
 * @param now whether to start without waiting for running jobs
 * @param moves the moves of a renumbering, in order
 */
public record UpkeepRequest(String id, Kind kind, int atOnce, Duration waitLimit, boolean now, List<Move> moves) {
    public enum Kind {
        REBOOT("reboot"),
        UPGRADE("upgrade"),
        UPGRADE_AND_REBOOT("upgrade"),
        POWEROFF("poweroff"),
        POWER_ON("power on"),
        POWER_OFF("power off"),
        POWER_CYCLE("power cycle"),
        SLEEP("sleep"),
        REIMAGE("reimage"),
        RENUMBER("renumber"),
        REMOVE("remove-device");

        private final String word;

        Kind(String word) {
            this.word = word;
        }

        /** Returns the command's name, as the admin types it. */
        public String word() {
            return word;
        }

        /** Whether the node must be up. The other kinds also work on a node that is down. */
        public boolean needsNode() {
            return this == REBOOT || this == UPGRADE || this == UPGRADE_AND_REBOOT;
        }

        /** Whether to stop at the first failure, because what broke one node would break the next. */
        public boolean stopsAtFailure() {
            return needsNode() || this == RENUMBER || this == REIMAGE;
        }

        /** Whether SCMT itself switches the node on, so that it is worth waiting for. */
        public boolean bringsNodeBack() {
            return this == POWER_ON || this == POWER_CYCLE || this == SLEEP;
        }
    }

    public record Move(Mac mac, int from, int to) {}

    public UpkeepRequest(Kind kind, int atOnce, Duration waitLimit, boolean now, List<Move> moves) {
        this(UUID.randomUUID().toString(), kind, atOnce, waitLimit, now, moves);
    }

    /** The nodes that a renumbering moves. */
    public List<Mac> moved() {
        return moves.stream().map(Move::mac).distinct().toList();
    }
}
