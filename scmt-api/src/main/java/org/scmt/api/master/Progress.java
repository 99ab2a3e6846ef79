package org.scmt.api.master;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One host's progress. It is sent again whenever it changes.
 *
 * @param doing the step that is running, or what the host waits for
 */
public record Progress(
        String host,
        State state,
        int done,
        int total,
        @Nullable String doing,
        List<Failure> failures) {
    public enum State {
        WORKING,
        DONE,
        FAILED,
        /** The host has pending steps that cannot run now. They run automatically once they can. */
        WAITING,
        /** The host was removed, or is now listed by its name instead of its MAC. */
        GONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Failure(String message, List<String> lastLines) {}
}
