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

/** Takes the plugins off this master when the package is removed. Their data stays, and so does the wish for them. */
public record Teardown(StateReader stateReader, Shells shells) {
    /** Returns what failed. Installing the package again sets everything up anew. */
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
                    // The package runs the core's steps itself, even if we cannot start.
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
        // The other of two masters goes on serving the nodes.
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
