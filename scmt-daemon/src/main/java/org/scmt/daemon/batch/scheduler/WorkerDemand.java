package org.scmt.daemon.batch.scheduler;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.jobs.DriverStatus;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.jobs.Sweeps;
import org.scmt.daemon.batch.slurm.Allocation;

/** Works out how many more workers each sweep could use. A sweep whose workers never connect gets no more. */
final class WorkerDemand {
    private static final int SUSPICIOUS = 3;
    private static final Duration REST = Duration.ofSeconds(30);

    private final Sweeps sweeps;
    private final Map<Integer, StartHistory> startHistories = new ConcurrentHashMap<>();

    /**
     * How a sweep's recent workers started.
     *
     * @param vanished how often all its workers ended without the driver seeing any activity
     */
    private record StartHistory(SweepCalls.Report report, boolean hasWorkers, int vanished, Deadline pausedUntil) {}

    WorkerDemand(Sweeps sweeps) {
        this.sweeps = sweeps;
    }

    /** A sweep that is on hold gets no more workers. */
    List<FairShareScheduler.SweepDemand> of(List<Allocation> ours, Predicate<CoreRequest.OfSweep> onHold) {
        Map<String, Long> workers = ours.stream()
                .filter(worker -> worker.stage() != Allocation.Stage.ENDING)
                .collect(Collectors.groupingBy(Allocation::name, Collectors.counting()));
        List<FairShareScheduler.SweepDemand> sweepDemands = new ArrayList<>();
        for (Sweep sweep : sweeps.all()) {
            DriverStatus driver = sweeps.driverOf(sweep).orElse(null);
            if (driver == null) {
                startHistories.remove(sweep.id());
                continue;
            }
            CoreRequest.OfSweep request = new CoreRequest.OfSweep(sweep, driver.report());
            int count = workers.getOrDefault(request.name(), 0L).intValue();
            note(driver.report(), count > 0);
            boolean feed = driver.report().waiting() > 0 && !isPaused(sweep.id()) && !onHold.test(request);
            int wanted = feed ? Math.max(0, driver.unfinished() - count) : 0;
            sweepDemands.add(new FairShareScheduler.SweepDemand(request, count, wanted));
        }
        return sweepDemands;
    }

    private void note(SweepCalls.Report report, boolean hasWorkers) {
        StartHistory before = startHistories.get(report.id());
        if (before == null || !before.report().equals(report)) {
            startHistories.put(report.id(), new StartHistory(report, hasWorkers, 0, Deadline.now()));
        } else if (before.hasWorkers() != hasWorkers) {
            int vanished = before.vanished() + (hasWorkers ? 0 : 1);
            Deadline pausedUntil = vanished >= SUSPICIOUS ? Deadline.after(REST) : Deadline.now();
            startHistories.put(report.id(), new StartHistory(report, hasWorkers, vanished, pausedUntil));
        }
    }

    boolean isPaused(int sweep) {
        StartHistory startHistory = startHistories.get(sweep);
        return startHistory != null && !startHistory.pausedUntil().hasPassed();
    }
}
