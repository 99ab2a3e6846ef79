package org.scmt.cli.batch.sweeps;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.api.batch.SweepInfo;
import org.scmt.cli.base.connection.Connection;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.cli.base.output.Colour;
import org.scmt.cli.base.output.Screen;
import org.scmt.sweep.run.SweepFolder;

/** Shows a sweep to its end: one line that is redrawn on a terminal, and a line now and then elsewhere. */
public final class SweepProgress {
    private static final int BAR = 20;
    private static final long LOG_PAUSE = TimeUnit.SECONDS.toNanos(5);
    /** While the daemon restarts, the call is retried once a second. */
    private static final int MAX_TRIES = 60;

    private final Screen screen;
    private @Nullable SweepInfo latest;
    private long loggedAt;
    private int tries;

    public SweepProgress(Screen screen) {
        this.screen = screen;
    }

    /** Returns whether the whole sweep succeeded. */
    public boolean follow(Connection connection, SweepCalls.Which which) {
        try {
            while (!followOnce(connection, which)) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        } finally {
            screen.err().print(screen.live() ? "\r\033[K" : "");
            screen.err().flush();
        }
        SweepInfo sweep = requireNonNull(latest);
        summarise(sweep);
        return sweep.state().equals("done") && sweep.failed() == 0;
    }

    private boolean followOnce(Connection connection, SweepCalls.Which which) {
        try (Connection own = connection.another()) {
            own.call(SweepCalls.FOLLOW, which, this::update);
            return true;
        } catch (NoDaemon e) {
            if (latest == null || ++tries == MAX_TRIES) {
                throw e;
            }
            return false;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void update(SweepInfo sweep) {
        boolean news = latest == null || !Objects.equals(latest.reason(), sweep.reason());
        latest = sweep;
        tries = 0;
        if (!sweep.state().equals("running")) {
            return;
        }
        if (screen.live()) {
            int filled = BAR * (sweep.done() + sweep.failed()) / Math.max(1, sweep.jobs());
            String bar = screen.paintErr(sweep.failed() == 0 ? Colour.GOOD : Colour.BAD, "#".repeat(filled));
            // Wrapping is off while drawing, so that a long reason still takes one line.
            screen.err()
                    .print("\r\033[?7l\033[K[" + bar + ".".repeat(BAR - filled) + "]  " + status(sweep) + "\033[?7h");
            screen.err().flush();
        } else if (news || System.nanoTime() - loggedAt > LOG_PAUSE) {
            screen.tell(status(sweep));
            loggedAt = System.nanoTime();
        }
    }

    private static String status(SweepInfo sweep) {
        Integer left = sweep.secondsLeft();
        String reason = sweep.reason();
        return counts(sweep) + ", " + sweep.running() + " running"
                + (left == null ? "" : ", about " + Durations.roughly(left) + " left")
                + (reason == null ? "" : ". " + Text.line(reason, 300));
    }

    private static String counts(SweepInfo sweep) {
        return sweep.done() + " of " + sweep.jobs() + " done, " + sweep.failed() + " failed";
    }

    private void summarise(SweepInfo sweep) {
        SweepFolder folder = new SweepFolder(Path.of(sweep.folder()));
        PrintWriter out = screen.out();
        String reason = sweep.reason();
        String verb = sweep.state().equals("failed") ? " failed: " : " is " + sweep.state() + ": ";
        out.println("Sweep " + sweep.id() + verb + counts(sweep) + ".");
        if (sweep.state().matches("done|failed") || Files.exists(folder.results())) {
            out.println("Results: " + shown(folder.results()));
        }
        if (sweep.failed() > 0) {
            out.println("Failed jobs are kept in: " + shown(folder.failed()));
        }
        if (Files.exists(folder.unfit())) {
            out.println("Nodes that could not take part: " + shown(folder.unfit()));
        }
        out.flush();
        if (sweep.failed() > 0) {
            folder.firstFailure().ifPresent(screen::tell);
        }
        if (reason != null) {
            screen.tell(Text.printable(reason));
        }
        // Every reason but that of a cancellation says how to go on.
        if (sweep.done() < sweep.jobs() && (reason == null || sweep.state().equals("cancelled"))) {
            screen.tell("Run the failed and unfinished jobs with: scmt sweep resume " + sweep.id());
        }
        if (sweep.state().equals("failed")) {
            screen.tell("If you edit the plan, start again with: scmt sweep run " + Text.printable(sweep.plan()));
        }
    }

    private static String shown(Path path) {
        return Text.printable(path.toString());
    }
}
