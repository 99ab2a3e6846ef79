package org.scmt.daemon.master.reconciler;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.LedgerUpdates;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Shells;

/** Uninstalls the plugins from this master when the package is removed. Their data and desired state are kept. */
public record Teardown(StateReader stateReader, Shells shells) {
    /** Returns what failed. Reinstalling the package sets everything up again. */
    public List<String> run() throws IOException {
        ClusterState clusterState = stateReader.take().clusterState();
        List<Host> roles = List.of(clusterState.master().asNode(), clusterState.master());
        List<StepOwner> owners = new ArrayList<>(clusterState.catalog().owners());
        Collections.reverse(owners);
        List<String> failures = new ArrayList<>();
        for (StepOwner owner : owners) {
            for (Host host : roles) {
                if (clusterState.page(host).hasBegun(owner.name())) {
                    Trigger trigger =
                            host.equals(clusterState.master()) ? Trigger.MASTER_UNINSTALL : Trigger.DEVICE_UNINSTALL;
                    // The package runs the core's steps itself, even if the daemon cannot start.
                    if (!owner.isCore()) {
                        failures.addAll(uninstall(clusterState, new StepGroup(host, owner, trigger)));
                    }
                    stateReader
                            .ledger()
                            .changeDurably(List.of(host.target()), hostLedger -> hostLedger.without(owner.name()));
                }
            }
        }
        return failures;
    }

    private List<String> uninstall(ClusterState clusterState, StepGroup group) throws IOException {
        StepRunner runner = new StepRunner(
                clusterState,
                HostLists.of(clusterState),
                group,
                shells,
                group.lane().replace(':', '-'));
        List<String> failures = new ArrayList<>();
        for (Step step : group.steps()) {
            Result result = runner.run(step, 1);
            if (!result.passed()) {
                failures.add(group.label(step) + ": " + result.lastLine());
            }
        }
        // With two masters, the other one continues to serve the nodes.
        if (clusterState.settings().standbyAddress().isEmpty()) {
            stateReader
                    .ledger()
                    .change(
                            clusterState.ledger().keySet(),
                            hostLedger -> LedgerUpdates.beginElsewhere(group, hostLedger));
        }
        return failures;
    }
}
