package org.scmt.daemon.upkeep;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.api.Mac;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Host;
import org.scmt.invoked.Refusal;

/**
 * One node's turn in a roll.
 *
 * @param patience for each wait
 * @param doing tells what is being done to the node
 * @param waiting tells what it waits for, while nothing is done to it
 */
public record Turn(Host host, Duration patience, Consumer<String> doing, Consumer<String> waiting) {
    private static final Duration GLANCE = Duration.ofMillis(250);

    Mac mac() {
        return Mac.parse(host.mac());
    }

    Turn about(Host other) {
        return new Turn(other, patience, doing, waiting);
    }

    void await(String meanwhile, String complaint, BooleanSupplier holds) {
        Deadline deadline = Deadline.after(patience);
        while (!holds.getAsBoolean()) {
            if (deadline.hasPassed()) {
                throw Refusal.failed(complaint + " within " + patience.toSeconds() + " s. See: scmt nodes");
            }
            doing.accept(meanwhile);
            Timers.sleep(GLANCE);
        }
    }
}
