package org.scmt.daemon.master.reconciler;

import java.util.List;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.planner.TrialWait;
import org.scmt.daemon.master.steps.Step;

/**
 * How everything stood at one review.
 *
 * @param listsPending the roster is about to change
 * @param running the steps under way, besides unasked retries
 * @param retrying the unasked retries under way
 */
public record ClusterStatus(
        StateReader.Snapshot snapshot,
        HostLists hostLists,
        boolean listsPending,
        List<Task> tasks,
        List<Running> running,
        List<Running> retrying) {
    public record Running(StepGroup group, Step step) {}

    public ClusterState clusterState() {
        return snapshot.clusterState();
    }

    /** The changes that failed their trial, and that other nodes are kept from. */
    public List<TrialWait> held() {
        return tasks.stream()
                .map(Task::trialWait)
                .filter(wait -> wait != null && wait.isHeld())
                .distinct()
                .toList();
    }

    public AddressPlan plan() {
        return clusterState().settings().cluster().addresses();
    }
}
