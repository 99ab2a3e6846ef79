package org.scmt.daemon.batch.actions;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.invoked.Refusal;

/** After a takeover, resumes the sweeps whose drivers ran on the other master. */
public final class SweepTakeover implements AutoCloseable {
    private static final Duration PAUSE = Duration.ofSeconds(5);

    /** A driver that was only cut off keeps its folder's lock for a while. */
    private static final int TRIES = 8;

    private final Sweeps sweeps;
    private final BooleanSupplier masterIsSetUp;
    private final Consumer<Sweep> resume;
    private final EventLog events;
    private final Map<Integer, Integer> failuresById = new HashMap<>();
    private final Timers timers = new Timers("sweep-takeover");

    public SweepTakeover(Sweeps sweeps, BooleanSupplier masterIsSetUp, Consumer<Sweep> resume, EventLog events) {
        this.sweeps = sweeps;
        this.masterIsSetUp = masterIsSetUp;
        this.resume = resume;
        this.events = events;
    }

    public void start() {
        sweeps.all().stream()
                .filter(sweep -> !sweep.isOver() && !sweeps.wasInterrupted(sweep))
                .forEach(sweep -> failuresById.put(sweep.id(), 0));
        timers.after(PAUSE, this::round);
    }

    private void round() {
        if (masterIsSetUp.getAsBoolean()) {
            failuresById
                    .keySet()
                    .removeIf(id -> sweeps.find(id).map(this::settle).orElse(true));
        }
        if (!failuresById.isEmpty()) {
            timers.after(PAUSE, this::round);
        }
    }

    /** Returns whether nothing is left to do for it. */
    private boolean settle(Sweep sweep) {
        if (sweep.isOver() || sweeps.driverOf(sweep).isPresent()) {
            return true;
        }
        try {
            resume.accept(sweep);
            return true;
        } catch (Refusal e) {
            boolean last = failuresById.merge(sweep.id(), 1, Integer::sum) == TRIES;
            if (last) {
                events.add(
                        EventLog.Kind.WARNING,
                        null,
                        "Sweep " + sweep.id() + " did not go on after the takeover. " + e.getMessage());
            }
            return last;
        }
    }

    @Override
    public void close() {
        timers.close();
    }
}
