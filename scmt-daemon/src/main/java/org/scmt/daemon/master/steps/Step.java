package org.scmt.daemon.master.steps;

import java.time.Duration;
import java.util.Optional;

/**
 * One script.
 *
 * @param needsBash the script has no #! line
 * @param timeLimit from a line "# time-limit: SECONDS" in the script
 */
public record Step(Trigger trigger, String name, boolean needsBash, Optional<Duration> timeLimit, Inputs inputs) {
    public String path() {
        return trigger.directory() + "/" + name;
    }

    /** A limit in the step's own text still comes first. */
    public Step withUsualLimit(Duration limit) {
        return new Step(trigger, name, needsBash, Optional.of(timeLimit.orElse(limit)), inputs);
    }
}
