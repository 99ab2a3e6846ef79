package org.scmt.daemon.master.ledger;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.scmt.api.base.Text;

/** The latest run of a step, with the end of its output. */
public record StepRun(StepId id, String digest, int exit, Instant started, Duration duration, String output) {
    private static final int LINES_SHOWN = 10;

    /** A running step. Its duration uses the monotonic clock, because a step may set the wall clock. */
    public record Begun(StepId id, String digest, Instant started, long nanos) {
        public StepRun end(int exit, String output) {
            return new StepRun(id, digest, exit, started, Duration.ofNanos(System.nanoTime() - nanos), output);
        }
    }

    public static Begun begin(StepId id, String digest) {
        return new Begun(id, digest, Instant.now(), System.nanoTime());
    }

    Outcome outcome() {
        List<String> lines = exit == 0
                ? List.of()
                : output.lines()
                        .filter(line -> !line.isBlank())
                        .map(line -> Text.line(line, 300))
                        .toList();
        return new Outcome(
                digest, exit, List.copyOf(lines.subList(Math.max(0, lines.size() - LINES_SHOWN), lines.size())));
    }
}
