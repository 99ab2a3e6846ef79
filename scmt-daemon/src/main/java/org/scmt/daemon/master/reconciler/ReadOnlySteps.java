package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;

/** Runs steps that change nothing, such as checks. They have their own lanes, and are not recorded in the ledger. */
public final class ReadOnlySteps {
    /** For a node that is up and has no link, as just after the daemon's start. */
    private static final Duration WAIT_FOR_LINK = Duration.ofSeconds(20);

    /** A doctor step often waits on something that hangs, such as a stale mount, and needs time to report it. */
    private static final Duration DOCTORS_LIMIT = Duration.ofMinutes(2);

    private final ShellLookup shellLookup;
    private final Map<String, Object> laneLocks = new ConcurrentHashMap<>();

    /** Each purpose has its own lanes, so that neither waits for the other. */
    enum Purpose {
        DOCTOR("_look"),
        /** Stops at the first failure. */
        CHECK("_check");

        private final String lane;

        Purpose(String lane) {
            this.lane = lane;
        }
    }

    /** The result of one step. */
    sealed interface StepResult {
        StepGroup group();

        Step step();
    }

    record Passed(StepGroup group, Step step, Result result) implements StepResult {}

    record Failed(StepGroup group, Step step, Result result) implements StepResult {}

    /** The host was or became unreachable. Its later steps did not run either. */
    record NotRun(StepGroup group, Step step) implements StepResult {}

    public ReadOnlySteps(ShellLookup shellLookup) {
        this.shellLookup = shellLookup;
    }

    boolean canReach(Host host) {
        return shellLookup.to(host).isPresent();
    }

    /** Runs the groups of one host and lane in order. The result is empty only if every step ran and passed. */
    List<StepResult> failures(ClusterState state, HostLists lists, List<StepGroup> groups, Purpose purpose) {
        return resultsOf(state, lists, groups, purpose).stream()
                .filter(seen -> !(seen instanceof Passed))
                .toList();
    }

    List<StepResult> resultsOf(ClusterState state, HostLists lists, List<StepGroup> groups, Purpose purpose) {
        StepGroup first = groups.stream()
                .filter(group -> !group.steps().isEmpty())
                .findFirst()
                .orElse(null);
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
                        groups.stream()
                                .map(group -> new StepRunner(state, lists, group, shells, lane))
                                .toList(),
                        purpose);
            } finally {
                // sshd allows a session only ten channels.
                shells.closeLane(lane);
            }
        }
    }

    private Optional<Shells> awaitLink(Host host) {
        Poll.until(Duration.ofMillis(200), Deadline.after(WAIT_FOR_LINK), () -> canReach(host));
        return shellLookup.to(host).map(ShellLookup.Access::shells);
    }

    private static List<StepResult> run(List<StepRunner> runners, Purpose purpose) {
        List<StepResult> seen = new ArrayList<>();
        for (StepRunner runner : runners) {
            for (Step step : runner.group().steps()) {
                try {
                    Result result =
                            runner.run(purpose == Purpose.DOCTOR ? step.withUsualLimit(DOCTORS_LIMIT) : step, 1);
                    seen.add(
                            result.passed()
                                    ? new Passed(runner.group(), step, result)
                                    : new Failed(runner.group(), step, result));
                    if (purpose == Purpose.CHECK && !result.passed()) {
                        return seen;
                    }
                } catch (IOException e) {
                    seen.add(new NotRun(runner.group(), step));
                    return seen;
                }
            }
        }
        return seen;
    }
}
