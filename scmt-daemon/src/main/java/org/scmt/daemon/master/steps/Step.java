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
}
