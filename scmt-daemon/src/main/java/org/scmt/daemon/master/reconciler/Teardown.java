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
public record Teardown(StateReader reader, Shells shells) {
    /** Returns what failed. Reinstalling the package sets everything up again. */
    public List<String> run() throws IOException {
        ClusterState state = reader.take().state();
        List<Host> roles = List.of(state.master().asNode(), state.master());
        List<StepOwner> owners = new ArrayList<>(state.catalog().owners());
        Collections.reverse(owners);
        List<String> failures = new ArrayList<>();
        for (StepOwner owner : owners) {
            for (Host host : roles) {
                if (state.ledgerOf(host).hasBegun(owner.name())) {
                    Trigger trigger = host.equals(state.master()) ? Trigger.MASTER_UNINSTALL : Trigger.DEVICE_UNINSTALL;
                    // The package runs the core's steps itself, even if the daemon cannot start.
                    if (!owner.isCore()) {
                        failures.addAll(uninstall(state, new StepGroup(host, owner, trigger)));
                    }
                    reader.ledger().changeDurably(List.of(host.target()), ledger -> ledger.without(owner.name()));
                }
            }
        }
        return failures;
    }

    private List<String> uninstall(ClusterState state, StepGroup group) throws IOException {
        StepRunner runner = new StepRunner(
                state, HostLists.of(state), group, shells, group.lane().replace(':', '-'));
        List<String> failures = new ArrayList<>();
        for (Step step : group.steps()) {
            Result result = runner.run(step, 1);
            if (!result.passed()) {
                failures.add(group.label(step) + ": " + result.lastLine());
            }
        }
        // With two masters, the other one continues to serve the nodes.
        if (state.settings().standbyAddress().isEmpty()) {
            reader.ledger().change(state.ledger().keySet(), ledger -> LedgerUpdates.beginElsewhere(group, ledger));
        }
        return failures;
    }
}
