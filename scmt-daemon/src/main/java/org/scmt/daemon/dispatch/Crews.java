package org.scmt.daemon.dispatch;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.scmt.api.SweepCalls;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Sweeps;
import org.scmt.daemon.slurm.Allocation;

/** Works out how many more workers each sweep could use, and stops feeding one whose workers never arrive. */
final class Crews {
    private static final int SUSPICIOUS = 3;
    private static final Duration REST = Duration.ofSeconds(30);

    private final Sweeps sweeps;
    private final Map<Integer, Luck> lucks = new ConcurrentHashMap<>();

    /**
     * A sweep's luck with its workers.
     *
     * @param vanished how often all of them were gone while its driver had seen nothing happen
     */
    private record Luck(SweepCalls.Report report, boolean manned, int vanished, Deadline rested) {}

    Crews(Sweeps sweeps) {
        this.sweeps = sweeps;
    }

    /** A sweep that is on hold gets no more workers. */
    List<Sharing.Crew> of(List<Allocation> ours, Predicate<Claim.OfSweep> onHold) {
        Map<String, Long> workers = ours.stream()
                .filter(worker -> worker.stage() != Allocation.Stage.ENDING)
                .collect(Collectors.groupingBy(Allocation::name, Collectors.counting()));
        List<Sharing.Crew> crews = new ArrayList<>();
        for (Sweep sweep : sweeps.all()) {
            sweeps.driverOf(sweep)
                    .ifPresentOrElse(
                            driver -> {
                                Claim.OfSweep claim = new Claim.OfSweep(sweep, driver.report());
                                int count =
                                        workers.getOrDefault(claim.name(), 0L).intValue();
                                note(driver.report(), count > 0);
                                boolean feed =
                                        driver.report().waiting() > 0 && !isResting(sweep.id()) && !onHold.test(claim);
                                crews.add(new Sharing.Crew(
                                        claim, count, feed ? Math.max(0, driver.unfinished() - count) : 0));
                            },
                            () -> lucks.remove(sweep.id()));
        }
        return crews;
    }

    private void note(SweepCalls.Report report, boolean manned) {
        Luck before = lucks.get(report.id());
        if (before == null || !before.report().equals(report)) {
            lucks.put(report.id(), new Luck(report, manned, 0, Deadline.now()));
        } else if (before.manned() != manned) {
            int vanished = before.vanished() + (manned ? 0 : 1);
            lucks.put(
                    report.id(),
                    new Luck(report, manned, vanished, vanished >= SUSPICIOUS ? Deadline.after(REST) : Deadline.now()));
        }
    }

    boolean isResting(int sweep) {
        Luck luck = lucks.get(sweep);
        return luck != null && !luck.rested().hasPassed();
    }
}
