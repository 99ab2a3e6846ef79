package org.scmt.daemon.operations.upkeep;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.netboot.NodeRoot;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.steps.Trigger;
import org.scmt.daemon.nodes.backlog.NodeOperation;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.invoked.Refusal;

/** Gives one node a blank root, and reboots it. It is then set up like a board with a new card. */
public record Reimaging(RestartOperations restarts, NetbootStore store, Runnable requireSpace) {
    String reimage(UpkeepRequest command, RolloutTurn turn) {
        NodeReadiness readiness = restarts.readiness();
        UpkeepQueue queue = restarts.upkeepQueue();
        Set<String> failedBefore = readiness.failures(turn.mac());
        restarts.draining().drain(command, turn, List.of(turn.mac()));
        if (!queue.get(command, turn.mac()).hasReached(NodeOperation.Stage.SWITCHED)) {
            requireSpace.run();
            store.changeRoots(
                    roots -> roots.computeIfPresent(turn.host().key(), (key, root) -> root.renewed(serialOf(turn))));
            queue.change(command, List.of(turn.mac()), operation -> operation.at(NodeOperation.Stage.SWITCHED));
        }
        NodeRoot root = Optional.ofNullable(
                        store.current().roots().get(turn.host().key()))
                .orElseThrow(() -> Refusal.failed("It no longer boots from the network."));
        awaitServed(turn);
        if (root.replaces().equals(serialOf(turn))) {
            if (readiness.health(turn) != Health.UP) {
                return "gets " + root.layers().image() + " at its next start";
            }
            readiness.awaitRest(turn);
            restarts.steps().run(turn.host(), Trigger.DEVICE_REBOOT, turn.doing());
            turn.await(
                    "booting " + root.layers().image(),
                    "It did not come back with its new root",
                    () -> !root.replaces().equals(serialOf(turn)));
        }
        readiness.requireHealth(turn.about(readiness.host(turn.mac())), failedBefore);
        restarts.events()
                .add(
                        EventLog.Kind.NETBOOT,
                        turn.host().name(),
                        "It has a fresh system from the image " + root.layers().image() + ".");
        return "has a fresh " + root.layers().image();
    }

    private String serialOf(RolloutTurn turn) {
        return requireNonNull(restarts.readiness().device(turn.mac()).enrolment())
                .serial();
    }

    private void awaitServed(RolloutTurn turn) {
        turn.await("preparing its root", "Its root was not ready", () -> {
            ClusterStatus status = restarts.readiness().reconciler().status();
            List<Task> tasks = status.tasks().stream()
                    .filter(task -> task.group().owner().name().equals(StepOwner.NETBOOT))
                    .toList();
            tasks.stream().flatMap(task -> task.problem().stream()).findFirst().ifPresent(problem -> {
                throw Refusal.failed(problem.sentence());
            });
            return tasks.isEmpty() && !status.listsPending();
        });
    }
}
