package org.scmt.daemon.master;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Roster;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.shell.Result;
import org.scmt.daemon.shell.Shells;
import org.scmt.daemon.steps.Step;

/** Runs steps that only look, such as checks. They have lanes of their own and leave nothing in the ledger. */
public final class Inspector {
    /** For a node that is up and has no link, as just after the daemon's start. */
    private static final Duration WAIT_FOR_LINK = Duration.ofSeconds(20);

    /** A doctor's step often meets what hangs, such as a stale mount, and must then say so. */
    private static final Duration DOCTORS_LIMIT = Duration.ofMinutes(2);

    private final Reach reach;
    private final Map<String, Object> laneLocks = new ConcurrentHashMap<>();

    /** Each has its lanes, so that neither waits for the other. */
    enum Purpose {
        DOCTOR("_look"),
        /** It ends at the first failure. */
        CHECK("_check");

        private final String lane;

        Purpose(String lane) {
            this.lane = lane;
        }
    }

    /** What came of a step. */
    sealed interface Sighting {
        Job job();

        Step step();
    }

    record Passed(Job job, Step step, Result result) implements Sighting {}

    record Failed(Job job, Step step, Result result) implements Sighting {}

    /** The host was out of reach, or dropped out. Its later steps did not run either. */
    record NotRun(Job job, Step step) implements Sighting {}

    public Inspector(Reach reach) {
        this.reach = reach;
    }

    boolean canReach(Host host) {
        return reach.to(host).isPresent();
    }

    /** Runs the jobs of one host and lane in turn. The result is empty only if every step ran and passed. */
    List<Sighting> failures(World world, Roster roster, List<Job> jobs, Purpose purpose) {
        return sightings(world, roster, jobs, purpose).stream()
                .filter(seen -> !(seen instanceof Passed))
                .toList();
    }

    List<Sighting> sightings(World world, Roster roster, List<Job> jobs, Purpose purpose) {
        Job first =
                jobs.stream().filter(job -> !job.steps().isEmpty()).findFirst().orElse(null);
        if (first == null) {
            return List.of();
        }
        Shells shells = awaitLink(first.host()).orElse(null);
        if (shells == null) {
            return List.of(new NotRun(first, first.steps().get(0)));
        }
        String lane = purpose.lane + (first.runsOnNode() ? "-node" : "");
        synchronized (laneLocks.computeIfAbsent(first.host().name() + " " + lane, unused -> new Object())) {
            try {
                return run(
                        jobs.stream()
                                .map(job -> new StepRunner(world, roster, job, shells, lane))
                                .toList(),
                        purpose);
            } finally {
                // sshd allows a session only ten channels.
                shells.closeLane(lane);
            }
        }
    }

    private Optional<Shells> awaitLink(Host host) {
        Deadline limit = Deadline.after(WAIT_FOR_LINK);
        while (!canReach(host) && !limit.hasPassed()) {
            Timers.sleep(Duration.ofMillis(200));
        }
        return reach.to(host).map(Reach.Access::shells);
    }

    private static List<Sighting> run(List<StepRunner> runners, Purpose purpose) {
        List<Sighting> seen = new ArrayList<>();
        for (StepRunner runner : runners) {
            for (Step step : runner.job().steps()) {
                try {
                    Result result = runner.run(purpose == Purpose.DOCTOR ? limited(step) : step, 1);
                    seen.add(
                            result.passed()
                                    ? new Passed(runner.job(), step, result)
                                    : new Failed(runner.job(), step, result));
                    if (purpose == Purpose.CHECK && !result.passed()) {
                        return seen;
                    }
                } catch (IOException e) {
                    seen.add(new NotRun(runner.job(), step));
                    return seen;
                }
            }
        }
        return seen;
    }

    private static Step limited(Step step) {
        return new Step(
                step.trigger(),
                step.name(),
                step.needsBash(),
                Optional.of(step.timeLimit().orElse(DOCTORS_LIMIT)),
                step.inputs());
    }
}
