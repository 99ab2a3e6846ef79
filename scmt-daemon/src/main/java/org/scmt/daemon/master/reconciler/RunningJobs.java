package org.scmt.daemon.master.reconciler;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Trigger;

/** Asks the nodes which jobs of some plugins they run. */
public record RunningJobs(ReadOnlySteps readOnlySteps) {
    /** Skips a node that does not answer, because an uninstall could not end its jobs now. */
    public List<String> of(ClusterState state, Map<Host, List<StepOwner>> plugins) {
        HostLists lists = HostLists.of(state);
        return Timers.inParallel(
                        plugins.keySet().stream()
                                .filter(readOnlySteps::canReach)
                                .toList(),
                        node -> readOnlySteps.resultsOf(
                                state,
                                lists,
                                jobs(state, plugins.getOrDefault(node, List.of()), node),
                                ReadOnlySteps.Purpose.DOCTOR))
                .stream()
                .flatMap(List::stream)
                .flatMap(seen -> seen instanceof ReadOnlySteps.Passed passed
                        ? passed.result().output().lines()
                        : Stream.empty())
                .filter(line -> !line.isBlank())
                .map(line -> Text.line(line, 200))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<StepGroup> jobs(ClusterState state, List<StepOwner> plugins, Host node) {
        return plugins.stream()
                .filter(plugin -> state.ledgerOf(node).hasPassed(plugin.name()))
                .map(plugin -> new StepGroup(node, plugin, Trigger.DEVICE_JOBS))
                .toList();
    }
}
