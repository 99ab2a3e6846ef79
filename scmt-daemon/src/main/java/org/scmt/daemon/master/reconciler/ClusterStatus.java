package org.scmt.daemon.master.reconciler;

import java.util.List;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.TrialWait;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.nodes.devices.Device;

/**
 * The cluster's state and tasks at the time of one plan.
 *
 * @param listsPending the host lists are about to change
 * @param running the running steps, except automatic retries
 * @param retrying the running automatic retries
 */
public record ClusterStatus(
        StateReader.Snapshot snapshot,
        HostLists hostLists,
        boolean listsPending,
        List<Task> tasks,
        List<Running> running,
        List<Running> retrying) {
    public record Running(StepGroup group, Step step) {}

    public ClusterState state() {
        return snapshot.state();
    }

    /** Returns the changed steps that failed their trial, and so are blocked on the other nodes. */
    public List<TrialWait> held() {
        return tasks.stream()
                .map(Task::trialWait)
                .filter(wait -> wait != null && wait.isHeld())
                .distinct()
                .toList();
    }

    public List<Device> devices() {
        return snapshot.devices();
    }

    public AddressPlan plan() {
        return state().settings().cluster().addresses();
    }
}
