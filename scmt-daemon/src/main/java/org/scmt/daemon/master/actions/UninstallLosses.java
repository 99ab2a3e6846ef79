package org.scmt.daemon.master.actions;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.api.master.PluginCalls;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.RunningJobs;
import org.scmt.daemon.master.reports.ScopeEffects;
import org.scmt.invoked.Refusal;

/**
 * Finds the jobs that end when a plugin is uninstalled, from the cluster or from some of its nodes.
 *
 * @param slurmsWork describes the jobs in the queues, because no node knows the waiting jobs
 */
public record UninstallLosses(RunningJobs running, Supplier<List<String>> slurmsWork) {
    private static final int MAX_NAMED = 20;

    public PluginCalls.Losses of(ClusterState state, List<StepOwner> plugins) {
        return of(state, plugins.stream().filter(state::wants).toList(), List.of());
    }

    public PluginCalls.Losses between(ClusterState before, ClusterState after) {
        List<StepOwner> leaving = before.catalog().plugins().stream()
                .filter(plugin -> !plugin.isAutomatic() && before.wants(plugin) && !after.wants(plugin))
                .toList();
        return of(before, leaving, ScopeEffects.losses(before, after));
    }

    public static void requireNoJobs(PluginCalls.Losses losses) {
        if (!losses.jobs().isEmpty()) {
            throw new Refusal(
                    Refusal.Code.ENDS_JOBS, losses.endsJobs() + "\nNothing was changed. To do it anyway, add endJobs.");
        }
    }

    /**
     * @param leaving the plugins that go from the whole cluster
     * @param narrowed those that go from some nodes
     */
    private PluginCalls.Losses of(ClusterState state, List<StepOwner> leaving, List<ScopeEffects.Loss> narrowed) {
        boolean slurmGoes = leaving.stream().anyMatch(UninstallLosses::isSlurm);
        Map<Host, List<StepOwner>> going = new HashMap<>();
        state.nodes().forEach(node -> going.put(node.host(), new ArrayList<>(leaving)));
        narrowed.forEach(loss ->
                going.computeIfAbsent(loss.host(), host -> new ArrayList<>()).add(loss.plugin()));
        going.values().removeIf(List::isEmpty);
        // An MPI plugin's runs are reported by the plugin that it requires.
        going.replaceAll((host, plugins) -> state.catalog().withRequirements(plugins).stream()
                .filter(plugin -> !isSlurm(plugin) || (!slurmGoes && plugins.contains(plugin)))
                .toList());
        List<String> jobs = new ArrayList<>(slurmGoes ? slurmsWork.get() : List.of());
        jobs.addAll(running.of(state, going));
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
