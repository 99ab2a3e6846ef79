package org.scmt.daemon.actions;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.scmt.api.Progress;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.upkeep.Roll;
import org.scmt.daemon.upkeep.Rolls;

/** Shows a roll to the caller who started it, for as long as they stay. */
public record Watching(Rolls rolls, EventLog events) {
    private static final Duration GLANCE = Duration.ofMillis(100);

    void start(Roll.Plan plan, String details, boolean detach, Call<Progress> call) {
        follow(rolls.start(plan), details, detach, call, call::send);
    }

    void follow(Roll roll, String details, boolean detach, Call<?> call, Consumer<Progress> tell) {
        events.addCommand(
                call.caller().name(),
                roll.plan().name() + " "
                        + NodeSets.fold(
                                roll.plan().hosts().stream().map(Host::name).toList()) + details);
        Set<Progress> told = Set.of();
        while (!detach && call.isOpen()) {
            List<Progress> now = roll.progress();
            now.stream().filter(Predicate.not(told::contains)).forEach(tell);
            if (now.stream().allMatch(Roll::isOver)) {
                return;
            }
            told = Set.copyOf(now);
            Timers.sleep(GLANCE);
        }
    }
}
