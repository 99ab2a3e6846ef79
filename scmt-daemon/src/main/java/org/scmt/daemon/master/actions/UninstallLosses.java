package org.scmt.daemon.master.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.api.master.PluginCalls;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.RunningJobs;

/**
 * Finds the jobs that an uninstall would end.
 *
 * @param slurmsWork describes the jobs in the queues, because no node knows the waiting jobs
 */
public record UninstallLosses(RunningJobs running, Supplier<List<String>> slurmsWork) {
    private static final int MAX_NAMED = 20;

    public PluginCalls.Losses of(ClusterState state, List<StepOwner> plugins) {
        List<StepOwner> leaving = plugins.stream().filter(state::wants).toList();
        // An MPI plugin's runs are reported by the plugin that it requires.
        List<StepOwner> asked = state.catalog().withRequirements(leaving).stream()
                .filter(plugin -> !isSlurm(plugin))
                .toList();
        List<String> jobs =
                new ArrayList<>(leaving.stream().anyMatch(UninstallLosses::isSlurm) ? slurmsWork.get() : List.of());
        jobs.addAll(running.of(state, asked));
        return new PluginCalls.Losses(
                jobs.size() > MAX_NAMED
                        ? Stream.concat(jobs.stream().limit(MAX_NAMED), Stream.of((jobs.size() - MAX_NAMED) + " more"))
                                .toList()
                        : jobs,
                leaving.stream()
                        .flatMap(plugin -> Stream.ofNullable(plugin.manifest().uninstallWarning()))
                        .toList());
    }

    private static boolean isSlurm(StepOwner plugin) {
        return plugin.name().equals(StepOwner.SLURM);
    }
}
