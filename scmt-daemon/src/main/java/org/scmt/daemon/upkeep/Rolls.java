package org.scmt.daemon.upkeep;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.scmt.api.Progress;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.plan.Host;
import org.scmt.invoked.Refusal;

/** The rolls under way. A node is in one at a time. */
public final class Rolls {
    private final EventLog events;
    private final ExecutorService threads = Timers.elastic("upkeep");
    private final List<Roll> rolls = new ArrayList<>();

    public Rolls(EventLog events) {
        this.events = events;
    }

    synchronized void requireFree(Roll.Plan plan) {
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

    public synchronized Roll start(Roll.Plan plan) {
        requireFree(plan);
        Roll roll = new Roll(plan, events);
        rolls.add(roll);
        roll.start(threads);
        return roll;
    }

    synchronized void callOff(Predicate<Host> chosen) {
        rolls.forEach(roll -> roll.callOff(chosen));
    }

    /** The hosts whose turn is under way, and which may therefore be away for a while. */
    public synchronized Set<String> atWork() {
        return rolls.stream()
                .flatMap(roll -> Stream.concat(
                        roll.bystanders().stream(),
                        roll.progress().stream()
                                .filter(host -> host.state() == Progress.State.WORKING)
                                .map(Progress::host)))
                .collect(Collectors.toSet());
    }

    private Set<String> busy() {
        rolls.removeIf(roll -> roll.unfinished().isEmpty());
        return rolls.stream()
                .flatMap(roll -> Stream.concat(roll.bystanders().stream(), roll.unfinished().stream()))
                .collect(Collectors.toCollection(HashSet::new));
    }
}
