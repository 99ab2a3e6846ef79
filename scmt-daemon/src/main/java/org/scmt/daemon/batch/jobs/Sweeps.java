package org.scmt.daemon.batch.jobs;

import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.invoked.Refusal;

/** Stores the sweeps. A driver's report is kept in memory, and its counts are written a few seconds later. */
public final class Sweeps implements AutoCloseable {
    static final int MAX_OF_USER = 4;
    private static final int MAX_RUNNING = 32;
    private static final String INTERRUPTED = "Its driver has stopped.";
    private static final int KEPT = 1000;
    private static final Duration SILENCE = Duration.ofSeconds(15);
    private static final Duration STORE_EVERY = Duration.ofSeconds(5);

    private final Database database;
    private final Outbox outbox;
    private final Runnable changed;
    private final NavigableMap<Integer, Sweep> sweeps = new ConcurrentSkipListMap<>();
    private final Map<Integer, DriverStatus> drivers = new ConcurrentHashMap<>();
    private final Map<Integer, Deadline> silent = new ConcurrentHashMap<>();
    private final Set<Integer> resumed = ConcurrentHashMap.newKeySet();
    private final Set<Integer> unstored = new HashSet<>();
    private final Timers timers = new Timers("sweeps");

    public Sweeps(Database database, Outbox outbox, Runnable changed) {
        this.database = database;
        this.outbox = outbox;
        this.changed = changed;
        for (Sweep sweep : database.list(SweepTable::read, "SELECT * FROM sweeps")) {
            sweeps.put(sweep.id(), sweep);
            silent.put(sweep.id(), Deadline.after(SILENCE));
        }
    }

    public void start() {
        timers.every(STORE_EVERY, this::storeCounts);
    }

    private synchronized void storeCounts() {
        for (Sweep sweep : List.copyOf(sweeps.values())) {
            if (!sweep.isOver() && !isLive(sweep) && !wasInterrupted(sweep)) {
                sweeps.put(sweep.id(), sweep.in(JobState.RUNNING, INTERRUPTED));
                unstored.add(sweep.id());
            }
        }
        if (!unstored.isEmpty()) {
            database.write(sql -> unstored.forEach(id -> SweepTable.write(sql, get(id))));
            unstored.clear();
        }
    }

    public synchronized Sweep begin(SubmissionInfo info, String plan, int jobs) {
        requireRoom(info.user());
        int id = sweeps.isEmpty() ? 1 : sweeps.lastKey() + 1;
        Sweep sweep = store(new Sweep(id, info, plan, jobs, new Sweep.Tally(JobState.RUNNING, 0, 0, "")));
        for (Sweep old : sweeps.headMap(sweep.id() - KEPT, true).values()) {
            if (!isLive(old)) {
                database.write(sql -> sql.execute("DELETE FROM sweeps WHERE id = ?", old.id()));
                Stream.of(sweeps.keySet(), drivers.keySet(), silent.keySet(), resumed, unstored)
                        .forEach(known -> known.remove(old.id()));
            }
        }
        return sweep;
    }

    public synchronized Sweep resume(int id) {
        drivers.remove(id);
        silent.remove(id);
        requireRoom(get(id).info().user());
        resumed.add(id);
        return store(get(id).in(JobState.RUNNING, ""));
    }

    /** Whether a daemon has seen its driver stop. It is stored, so the other master knows it too. */
    public boolean wasInterrupted(Sweep sweep) {
        return sweep.tally().reason().equals(INTERRUPTED);
    }

    /** Whether the sweep has got a new driver since this daemon started. */
    public boolean wasResumed(int id) {
        return resumed.contains(id);
    }

    /** Limits the number of running sweeps, because each has a process on the master. */
    private void requireRoom(String user) {
        List<String> owners = sweeps.values().stream()
                .filter(this::isLive)
                .map(sweep -> sweep.info().user())
                .toList();
        if (owners.size() >= MAX_RUNNING || Collections.frequency(owners, user) >= MAX_OF_USER) {
            throw new Refusal(
                    Refusal.Code.BUSY,
                    "At most " + MAX_RUNNING + " sweeps run at once, and " + MAX_OF_USER
                            + " of one user's. Wait for one; see: scmt sweep list");
        }
    }

    /** Records a driver's report and returns the updated sweep. A cancelled sweep stays cancelled. */
    public synchronized Sweep hear(SweepCalls.Report report, JobState state) {
        Sweep sweep = get(report.id());
        Sweep.Tally before = sweep.tally();
        if (before.state().isOver()) {
            Sweep counted =
                    sweep.with(new Sweep.Tally(before.state(), report.done(), report.failed(), before.reason()));
            return counted.equals(sweep) ? sweep : store(counted);
        }
        if (!isLive(sweep) && !state.isOver()) {
            requireRoom(sweep.info().user());
        }
        DriverStatus earlier = drivers.get(sweep.id());
        drivers.put(sweep.id(), DriverStatus.after(earlier, report));
        silent.put(sweep.id(), Deadline.after(SILENCE));
        sweep = sweep.with(new Sweep.Tally(
                state, report.done(), report.failed(), Text.line(Objects.toString(report.error(), ""), 1000)));
        if (state.isOver()) {
            return store(sweep);
        }
        if (!sweep.tally().equals(before)) {
            unstored.add(sweep.id());
        }
        sweeps.put(sweep.id(), sweep);
        if (earlier == null || report.waiting() > earlier.report().waiting()) {
            changed.run();
        }
        return sweep;
    }

    /** Returns false if the sweep had already ended. */
    public synchronized boolean cancel(int id, String reason) {
        if (get(id).isOver()) {
            return false;
        }
        store(get(id).in(JobState.CANCELLED, reason));
        return true;
    }

    private Sweep store(Sweep sweep) {
        Sweep before = sweeps.get(sweep.id());
        database.writeDurably(sql -> {
            SweepTable.write(sql, sweep);
            if (sweep.isOver() && before != null && !before.isOver()) {
                JobMail.about(sweep).addTo(outbox, sql);
            }
        });
        silent.put(sweep.id(), Deadline.after(SILENCE));
        unstored.remove(sweep.id());
        sweeps.put(sweep.id(), sweep);
        outbox.wake();
        changed.run();
        return sweep;
    }

    public Sweep get(int id) {
        return find(id).orElseThrow(() -> Refusal.badInput("There is no sweep " + id + ". See: scmt sweep list"));
    }

    public Optional<Sweep> find(int id) {
        return Optional.ofNullable(sweeps.get(id));
    }

    public Collection<Sweep> all() {
        return Collections.unmodifiableCollection(sweeps.values());
    }

    /** Whether the sweep has not ended, and its driver has not timed out. */
    public boolean isLive(Sweep sweep) {
        return !sweep.isOver()
                && !silent.getOrDefault(sweep.id(), Deadline.now()).hasPassed();
    }

    /** Empty unless the sweep is live and its driver has reported. */
    public Optional<DriverStatus> driverOf(Sweep sweep) {
        return Optional.ofNullable(drivers.get(sweep.id())).filter(driver -> isLive(sweep));
    }

    @Override
    public void close() {
        timers.close();
        storeCounts();
    }
}
