package org.scmt.daemon.nodes.backlog;

import java.time.Duration;
import java.util.List;
import java.util.UUID;
import org.scmt.api.base.Mac;

/**
 * What an admin asked for. It has a chore for each of its nodes.
 *
 * @param waitLimit for each wait but that for jobs
 * @param now whether running jobs are not waited for
 * @param moves of a renumbering, in order
 */
public record UpkeepRequest(String id, Kind kind, int atOnce, Duration waitLimit, boolean now, List<Move> moves) {
    public enum Kind {
        REBOOT("reboot"),
        UPGRADE("upgrade"),
        UPGRADE_AND_REBOOT("upgrade"),
        POWEROFF("poweroff"),
        RENUMBER("renumber"),
        REMOVE("remove-device");

        private final String word;

        Kind(String word) {
            this.word = word;
        }

        /** As it is typed. */
        public String word() {
            return word;
        }

        /** The others can also be done to a node that is down. */
        public boolean needsNode() {
            return this == REBOOT || this == UPGRADE || this == UPGRADE_AND_REBOOT;
        }

        /** What broke one node would break the next. */
        public boolean stopsAtFailure() {
            return this != POWEROFF && this != REMOVE;
        }
    }

    public record Move(Mac mac, int from, int to) {}

    public UpkeepRequest(Kind kind, int atOnce, Duration waitLimit, boolean now, List<Move> moves) {
        this(UUID.randomUUID().toString(), kind, atOnce, waitLimit, now, moves);
    }
}
