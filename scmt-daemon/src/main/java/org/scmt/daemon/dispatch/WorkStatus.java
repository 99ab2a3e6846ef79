package org.scmt.daemon.dispatch;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.JobCalls;
import org.scmt.api.JobInfo;
import org.scmt.api.SweepCalls;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Queues;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.slurm.Allocation;

/** Tells users how their work stands in Slurm, and why it waits. It answers from the dispatcher's latest look. */
public final class WorkStatus {
    private static final String ITS_TURN = "It waits for its turn.";

    private final Queues queues;
    private final Tracker tracker;
    private final Prerequisites prerequisites;
    private final Setbacks setbacks;
    private final Outages outages;
    private final Crews crews;
    private final Workers workers;
    private volatile @Nullable Look look;
    private volatile String trouble = "";

    WorkStatus(
            Queues queues,
            Tracker tracker,
            Prerequisites prerequisites,
            Setbacks setbacks,
            Outages outages,
            Crews crews,
            Workers workers) {
        this.queues = queues;
        this.tracker = tracker;
        this.prerequisites = prerequisites;
        this.setbacks = setbacks;
        this.outages = outages;
        this.crews = crews;
        this.workers = workers;
    }

    /** With null, nothing is on the move, and the next job is not to be told of what may be long over. */
    void note(@Nullable Look latest) {
        look = latest;
        trouble = "";
    }

    /** Returns whether it is news. */
    boolean noteTrouble(String why) {
        boolean isNew = !why.equals(trouble);
        trouble = why;
        return isNew;
    }

    public boolean shouldYield(Sweep sweep) {
        return latest().filter(seen -> seen.yielding().contains(sweep.id())).isPresent();
    }

    /** The Slurm ids of those that may still run a job. Null while that is not known. */
    public @Nullable List<Long> workersOf(Sweep sweep) {
        return workers.of(sweep.id());
    }

    /** Why nobody can say whether a job that Slurm was given still runs. */
    public Optional<String> doubtAbout(BatchJob job) {
        if (job.waits() || job.run().state().isOver()) {
            return Optional.empty();
        }
        if (!trouble.isEmpty()) {
            return Optional.of("Slurm does not say how it stands: " + trouble + ". See: scmt doctor master");
        }
        return tracker.isSettling(job)
                ? Optional.of("Slurm has lost it, and SCMT waits until it is sure to be over.")
                : latest().flatMap(seen -> seen.allocationOf(job)).flatMap(this::doubtAbout);
    }

    private Optional<String> doubtAbout(Allocation allocation) {
        List<String> silent = outages.among(allocation.nodes());
        return silent.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        "It may still run on " + NodeSets.fold(silent)
                                + ", which is out of reach. If that board is gone for good, an admin can say so with: scmt remove-device");
    }

    /** For a job that is queued. */
    public String whyWaits(BatchJob job) {
        if (!job.waits()) {
            return "Slurm is starting it.";
        }
        List<Integer> unmet = prerequisites.unmet(job);
        if (!unmet.isEmpty()) {
            return "It waits for job "
                    + NodeSets.fold(unmet.stream().map(String::valueOf).toList()) + " to be done.";
        }
        return whyWaits(seen -> seen.claims().of(job));
    }

    /** For a sweep none of whose jobs runs. */
    public String whyWaits(Sweep sweep, SweepCalls.Report report) {
        if (crews.isResting(sweep.id())) {
            return "Its workers start, and do not reach the master. Does a firewall there stop the nodes?";
        }
        return workers.areLeftOver(sweep.id())
                ? "It waits until the jobs from before it was resumed are sure to be over."
                : whyWaits(seen -> new Claim.OfSweep(sweep, report));
    }

    private String whyWaits(Function<Look, Claim> claimIn) {
        if (!trouble.isEmpty()) {
            return "The queues stand still: " + trouble + ". See: scmt doctor master";
        }
        return latest().map(seen -> {
                    Claim claim = claimIn.apply(seen);
                    return setbacks.of(claim)
                            .orElseGet(() -> seen.whyWaits(
                                    claim, queues.termsOf(claim.ticket().queue())));
                })
                .orElse(ITS_TURN);
    }

    /** The jobs of plain sbatch and srun that have not ended. */
    public Stream<JobCalls.PlainJob> plainJobs() {
        return latest().stream()
                .flatMap(seen -> seen.allocations().stream())
                .filter(one -> !Tracker.isOurs(one))
                .map(one -> {
                    Optional<String> doubt = doubtAbout(one);
                    return new JobCalls.PlainJob(
                            one.label(),
                            one.user(),
                            doubt.isPresent()
                                    ? JobInfo.UNKNOWN
                                    : (one.hasStarted() ? State.RUNNING : State.QUEUED).word(),
                            one.shape().cores(),
                            StringUtils.defaultIfEmpty(NodeSets.fold(one.nodes()), null),
                            one.hasStarted() ? doubt.orElse(null) : whyWaits(one));
                });
    }

    private String whyWaits(Allocation plain) {
        return switch (plain.stage()) {
            case IN_LINE, NEXT -> whyWaits(seen -> new Claim.OfPlain(plain));
            case HELD -> "It is held. See: scontrol release";
            default -> "Slurm says that it waits for: " + Text.line(plain.reason(), 100) + ".";
        };
    }

    private Optional<Look> latest() {
        return Optional.ofNullable(look);
    }
}
