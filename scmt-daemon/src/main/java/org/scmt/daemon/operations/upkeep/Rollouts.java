package org.scmt.daemon.operations.upkeep;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.Host;
import org.scmt.invoked.Refusal;

/** The active rollouts. A node is in at most one of them. */
public final class Rollouts {
    private final EventLog events;
    private final ExecutorService threads = Timers.elastic("upkeep");
    private final List<Rollout> rollouts = new ArrayList<>();

    public Rollouts(EventLog events) {
        this.events = events;
    }

    synchronized void requireFree(Rollout.Plan plan) {
        Set<String> busy = busy();
        busy.retainAll(Stream.concat(plan.hosts().stream().map(Host::name), plan.bystanders().stream())
                .collect(Collectors.toSet()));
        if (!busy.isEmpty()) {
            throw new Refusal(
                    Refusal.Code.BUSY,
                    "Other upkeep has not finished with " + NodeSets.fold(busy)
                            + ". Follow it with 'scmt events -f'. If it waits for jobs, --now takes over from it.");
        }
    }

    public synchronized Rollout start(Rollout.Plan plan) {
        requireFree(plan);
        Rollout rollout = new Rollout(plan, events);
        rollouts.add(rollout);
        rollout.start(threads);
        return rollout;
    }

    synchronized void callOff(Predicate<Host> chosen) {
        rollouts.forEach(rollout -> rollout.callOff(chosen));
    }

    /** The hosts whose operation is in progress, and which may therefore be unreachable for a while. */
    public synchronized Set<String> atWork() {
        return rollouts.stream()
                .flatMap(rollout -> Stream.concat(
                        rollout.bystanders().stream(),
                        rollout.progress().stream()
                                .filter(host -> host.state() == Progress.State.WORKING)
                                .map(Progress::host)))
                .collect(Collectors.toSet());
    }

    private Set<String> busy() {
        rollouts.removeIf(rollout -> rollout.unfinished().isEmpty());
        return rollouts.stream()
                .flatMap(rollout -> Stream.concat(rollout.bystanders().stream(), rollout.unfinished().stream()))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
