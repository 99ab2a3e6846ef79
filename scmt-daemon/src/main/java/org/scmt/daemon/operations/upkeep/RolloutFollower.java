package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.rpc.router.Call;

/** Streams a rollout's progress to the caller who started it, until the caller disconnects. */
public record RolloutFollower(Rollouts rollouts, EventLog events) {
    private static final Duration POLL_PAUSE = Duration.ofMillis(100);

    public void start(Rollout.Plan plan, String details, boolean detach, Call<Progress> call) {
        follow(rollouts.start(plan), details, detach, call, call::send);
    }

    public void follow(Rollout rollout, String details, boolean detach, Call<?> call, Consumer<Progress> tell) {
        Rollout.Plan plan = rollout.plan();
        String nodes = NodeSets.fold(plan.hosts().stream().map(Host::name).toList());
        events.addCommand(call.caller().name(), plan.name() + " " + nodes + details);
        Set<Progress> told = Set.of();
        for (Poll poll = Poll.every(POLL_PAUSE, call::isOpen); !detach && poll.next(); ) {
            List<Progress> now = rollout.progress();
            now.stream().filter(Predicate.not(told::contains)).forEach(tell);
            if (now.stream().allMatch(Rollout::isOver)) {
                return;
            }
            told = Set.copyOf(now);
        }
    }
}
