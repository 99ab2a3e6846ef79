package org.scmt.api.master;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * The latest run of a step.
 *
 * @param about the node that a step on the master ran for
 * @param output the end of what it printed
 */
public record StepInfo(
        String host,
        String owner,
        String event,
        String step,
        @Nullable String about,
        int exit,
        String time,
        long millis,
        String output,
        State state) {
    public enum State {
        DONE,
        FAILED,
        /** The step failed, and runs again now or in a moment. */
        RETRYING,
        /** The step failed, and runs again once its host or another step allows. */
        WAITING,
        /** The step failed, but is no longer needed. */
        OBSOLETE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
