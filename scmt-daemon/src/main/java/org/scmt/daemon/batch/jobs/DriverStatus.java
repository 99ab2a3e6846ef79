package org.scmt.daemon.batch.jobs;

import org.jspecify.annotations.Nullable;
import org.scmt.api.batch.SweepCalls;

/**
 * The latest status that a sweep's driver has reported.
 *
 * @param first its first report, from which the progress rate is measured
 * @param since when the first report came, on the monotonic clock
 */
public record DriverStatus(SweepCalls.Report report, SweepCalls.Report first, long since, long heard) {
    static DriverStatus after(@Nullable DriverStatus before, SweepCalls.Report report) {
        long now = System.nanoTime();
        // Time spent in the queue must not count in the progress rate.
        boolean begun = before != null
                && before.report.secret().equals(report.secret())
                && (before.report.running() > 0 || before.finished() > 0);
        return before != null && begun
                ? new DriverStatus(report, before.first, before.since, now)
                : new DriverStatus(report, report, now, now);
    }

    /** The jobs that have ended since the first report. */
    public int finished() {
        return report.done() + report.failed() - first.done() - first.failed();
    }

    public int unfinished() {
        return report.waiting() + report.running();
    }

    public @Nullable Integer secondsLeft() {
        return finished() <= 0 ? null : (int) Math.ceil((heard - since) / 1e9 / finished() * unfinished());
    }
}
