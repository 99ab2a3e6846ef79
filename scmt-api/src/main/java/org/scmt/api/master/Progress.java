package org.scmt.api.master;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How far one host has got. It is sent again whenever it changes.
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
        /** It owes steps that cannot run now. They run by themselves once they can. */
        WAITING,
        /** It was removed, or goes by a name now rather than by its MAC. */
        GONE;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Failure(String message, List<String> lastLines) {}
}
