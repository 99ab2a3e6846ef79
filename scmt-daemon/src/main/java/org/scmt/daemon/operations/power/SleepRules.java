package org.scmt.daemon.operations.power;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.steps.Trigger;

/** Which nodes may be asleep, as far as the cluster's state can tell. */
record SleepRules(ClusterState state, Set<String> targetsWithSteps) {
    static SleepRules of(ClusterStatus status) {
        return new SleepRules(
                status.state(),
                status.tasks().stream()
                        .map(task -> task.group())
                        // These steps come and go with membership, and the node catches up when it returns.
                        .filter(group -> group.trigger() != Trigger.DEVICE_MEMBERS)
                        .map(group -> group.host().target())
                        .collect(Collectors.toSet()));
    }

    /** Only Slurm's nodes sleep, because Slurm tells when a node is needed again. */
    boolean allows(Node node) {
        Host host = node.host();
        List<StepOwner> plugins = state.catalog().plugins().stream()
                .filter(plugin -> state.wants(plugin, host))
                .toList();
        return state.settings().power().sleepAfter().isPresent()
                && !host.isMaster()
                && !node.drained()
                && !targetsWithSteps.contains(host.target())
                && plugins.stream().anyMatch(plugin -> plugin.name().equals(StepOwner.SLURM))
                && plugins.stream()
                        .allMatch(plugin -> plugin.isDeclared()
                                ? !runsDeclaredService(host)
                                : plugin.manifest().maySleep());
    }

    private boolean runsDeclaredService(Host host) {
        return state.declarations().all().stream()
                .anyMatch(one -> one instanceof Declaration.OfService service
                        && service.running()
                        && state.covers(one.scope(), host));
    }
}
