package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.master.planner.Host;
import org.scmt.invoked.Refusal;

/**
 * One node's turn in a rollout.
 *
 * @param waitLimit for each wait
 * @param doing reports what is being done to the node
 * @param waiting reports what it waits for, while nothing is done to it
 */
public record RolloutTurn(Host host, Duration waitLimit, Consumer<String> doing, Consumer<String> waiting) {
    private static final Duration POLL_PAUSE = Duration.ofMillis(250);

    Mac mac() {
        return Mac.parse(host.mac());
    }

    RolloutTurn about(Host other) {
        return new RolloutTurn(other, waitLimit, doing, waiting);
    }

    RolloutTurn limitedTo(Duration limit) {
        return new RolloutTurn(host, limit, doing, waiting);
    }

    void await(String meanwhile, String complaint, BooleanSupplier holds) {
        if (!holds.getAsBoolean()) {
            doing.accept(meanwhile);
        }
        if (!Poll.until(POLL_PAUSE, Deadline.after(waitLimit), holds)) {
            throw Refusal.failed(complaint + " within " + waitLimit.toSeconds() + " s. See: scmt nodes");
        }
    }
}
