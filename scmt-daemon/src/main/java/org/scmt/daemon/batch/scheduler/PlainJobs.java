package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Slurm;

/** Makes the jobs of plain sbatch and srun take turns with SCMT's. While nothing competes, Slurm starts them by itself. */
final class PlainJobs {
    private final Slurm slurm;
    private final SubmitBackoff backoff;
    private final Duration waitLimit;
    private final Map<String, Deadline> admitted = new HashMap<>();

    /** waitLimit is how long a job that has got its turn may stay pending in Slurm. */
    PlainJobs(Slurm slurm, SubmitBackoff backoff, Duration waitLimit) {
        this.slurm = slurm;
        this.backoff = backoff;
        this.waitLimit = waitLimit;
    }

    static Stream<CoreRequest> inLine(List<Allocation> plain) {
        return plain.stream()
                .filter(job -> job.stage() == Allocation.Stage.IN_LINE)
                .map(CoreRequest.OfPlain::new);
    }

    /** Whether some plain jobs are already postponed, or several users have waiting jobs. */
    static boolean compete(List<Allocation> plain) {
        Stream<Allocation> next = plain.stream().filter(job -> job.stage() == Allocation.Stage.NEXT);
        return inLine(plain).findAny().isPresent()
                || next.map(Allocation::user).distinct().count() > 1;
    }

    /** Postpones the waiting jobs that have not got their turn. Returns whether there were any. */
    boolean lineUp(List<Allocation> plain) throws IOException {
        List<Allocation> loose = plain.stream()
                .filter(job -> !job.hasStarted() && !job.times().postponed())
                .toList();
        admitted.keySet().retainAll(loose.stream().map(Allocation::label).collect(Collectors.toSet()));
        List<Allocation> due = loose.stream()
                .filter(job ->
                        admitted.getOrDefault(job.label(), Deadline.now()).hasPassed())
                .toList();
        for (Allocation job : due) {
            if (admitted.containsKey(job.label())) {
                backoff.note(
                        new CoreRequest.OfPlain(job).name(),
                        "Slurm did not start it in its turn, and said: " + Text.line(job.reason(), 100) + ".");
            }
        }
        slurm.postpone(due);
        return !due.isEmpty();
    }

    void admit(List<FairShareScheduler.Start> starts) throws IOException {
        Map<Integer, List<Allocation>> byMemory = new HashMap<>();
        for (FairShareScheduler.Start start : starts) {
            if (start.coreRequest() instanceof CoreRequest.OfPlain job) {
                int memory = start.resources().memory().perCore();
                byMemory.computeIfAbsent(
                                memory > job.resources().memory().perCore() ? memory : 0, first -> new ArrayList<>())
                        .add(job.allocation());
                admitted.put(job.allocation().label(), Deadline.after(waitLimit));
            }
        }
        for (Map.Entry<Integer, List<Allocation>> alike : byMemory.entrySet()) {
            slurm.admit(alike.getValue(), alike.getKey());
        }
    }
}
