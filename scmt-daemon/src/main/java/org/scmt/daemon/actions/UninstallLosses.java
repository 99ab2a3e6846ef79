package org.scmt.daemon.actions;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.scmt.api.Actions;
import org.scmt.daemon.master.RunningJobs;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Owner;
import org.scmt.daemon.slurm.Slurm;

/**
 * Finds out what an uninstall would take with it.
 *
 * @param slurmsWork tells of the queues, whose waiting jobs no node knows
 */
public record UninstallLosses(RunningJobs running, Supplier<List<String>> slurmsWork) {
    private static final int MAX_NAMED = 20;

    Actions.Losses of(World world, List<Owner> plugins) {
        List<Owner> leaving = plugins.stream().filter(world::wants).toList();
        // An MPI's runs are told by the plugin that it requires.
        List<Owner> asked = world.catalog().withRequirements(leaving).stream()
                .filter(plugin -> !isSlurm(plugin))
                .toList();
        List<String> jobs =
                new ArrayList<>(leaving.stream().anyMatch(UninstallLosses::isSlurm) ? slurmsWork.get() : List.of());
        jobs.addAll(running.of(world, asked));
        return new Actions.Losses(
                jobs.size() > MAX_NAMED
                        ? Stream.concat(jobs.stream().limit(MAX_NAMED), Stream.of((jobs.size() - MAX_NAMED) + " more"))
                                .toList()
                        : jobs,
                leaving.stream()
                        .flatMap(plugin -> Stream.ofNullable(plugin.manifest().uninstallWarning()))
                        .toList());
    }

    private static boolean isSlurm(Owner plugin) {
        return plugin.name().equals(Slurm.PLUGIN);
    }
}
