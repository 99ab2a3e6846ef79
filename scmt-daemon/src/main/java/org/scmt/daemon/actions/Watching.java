package org.scmt.daemon.actions;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.scmt.api.Progress;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.upkeep.Roll;
import org.scmt.daemon.upkeep.Rolls;

/** Starts upkeep for a caller, and shows it to them for as long as they stay. */
public record Watching(Rolls rolls, EventLog events) {
    private static final Duration GLANCE = Duration.ofMillis(100);

    void start(Roll.Plan plan, String details, boolean detach, Call<Progress> call) {
        Roll roll = rolls.start(plan);
        events.addCommand(
                call.caller().name(),
                plan.name() + " "
                        + NodeSets.fold(plan.hosts().stream().map(Host::name).toList()) + details);
        Set<Progress> told = Set.of();
        while (!detach && call.isOpen()) {
            List<Progress> now = roll.progress();
            now.stream().filter(Predicate.not(told::contains)).forEach(call::send);
            if (now.stream().allMatch(Roll::isOver)) {
                return;
            }
            told = Set.copyOf(now);
            Timers.sleep(GLANCE);
        }
    }
}
