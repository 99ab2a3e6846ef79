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
        /** It failed, and runs again now or in a moment. */
        RETRYING,
        /** It failed, and runs again once its host or another step allows. */
        WAITING,
        /** It failed, but is no longer wanted. */
        OBSOLETE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }
}
