package org.scmt.daemon.operations.power;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.scmt.api.base.Mac;

/** Tells which nodes have hung for long enough. It counts rounds, so that a stalled master blames no node. */
final class HangDetector {
    /** Nodes that are lost within this many rounds of each other probably have a common cause. */
    static final int TOGETHER = 30;

    private final Map<Mac, Long> lostIn = new HashMap<>();
    private final Map<Mac, Long> aloneSince = new HashMap<>();
    private long round;

    /**
     * Counts one round, and returns the nodes that have been lost for so many rounds, while not many were lost with them.
     *
     * @param expected the number of nodes that should be up
     */
    List<Mac> next(Set<Mac> lost, int expected, long rounds) {
        round++;
        lostIn.keySet().retainAll(lost);
        lost.forEach(node -> lostIn.putIfAbsent(node, round));
        // The last nodes to return after a common cause get the whole time again.
        aloneSince.keySet().retainAll(lost);
        lostIn.forEach((node, when) ->
                aloneSince.compute(node, (same, since) -> since == null || wereMany(when, expected) ? round : since));
        return lost.stream()
                .filter(node -> round - aloneSince.getOrDefault(node, round) >= rounds)
                .toList();
    }

    private boolean wereMany(long when, int expected) {
        long together = lostIn.values().stream()
                .filter(other -> Math.abs(other - when) <= TOGETHER)
                .count();
        return together > 2 || (together == 2 && expected < 4);
    }
}
