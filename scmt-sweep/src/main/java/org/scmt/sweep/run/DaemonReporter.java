package org.scmt.sweep.run;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.scmt.api.batch.SweepCalls;
import org.scmt.invoked.Refusal;

/** Reports the sweep's status to the daemon, and tolerates an unreachable daemon. */
final class DaemonReporter {
    static final Duration INTERVAL = Duration.ofMillis(500);
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    private final Driver.Daemon daemon;
    private long lastUnrefused = System.nanoTime();
    private boolean answered;
    private boolean away;

    DaemonReporter(Driver.Daemon daemon) {
        this.daemon = daemon;
    }

    /** Throws if the daemon does not accept this sweep's reports: from the start, or for a long time. */
    Optional<SweepCalls.Orders> send(SweepCalls.Report report) {
        try {
            SweepCalls.Orders orders = daemon.report(report);
            lastUnrefused = System.nanoTime();
            answered = true;
            away = false;
            return Optional.of(orders);
        } catch (Refusal e) {
            boolean passing = e.code() == Refusal.Code.BUSY || e.code() == Refusal.Code.FAILED;
            if (!passing && (!answered || hasRunOut(lastUnrefused))) {
                throw e;
            }
            return missed(e);
        } catch (IOException e) {
            lastUnrefused = System.nanoTime();
            return missed(e);
        }
    }

    void sendLast(SweepCalls.Report report) throws InterruptedException {
        long began = System.nanoTime();
        while (send(report).isEmpty() && !hasRunOut(began)) {
            Thread.sleep(INTERVAL.toMillis());
        }
    }

    private Optional<SweepCalls.Orders> missed(Exception e) {
        if (!away) {
            System.err.println(Instant.now() + " A report did not get through: " + e.getMessage());
        }
        away = true;
        return Optional.empty();
    }

    private static boolean hasRunOut(long since) {
        return System.nanoTime() - since > TIMEOUT.toNanos();
    }
}
