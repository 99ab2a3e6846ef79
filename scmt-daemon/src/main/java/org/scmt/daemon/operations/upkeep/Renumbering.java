package org.scmt.daemon.operations.upkeep;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.monitoring.history.Histories;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Presets;
import org.scmt.invoked.Refusal;

/** Gives a node another id, and with it another name and address. */
public record Renumbering(
        NodeRecords records, NodeReadiness readiness, Draining draining, Reconciler reconciler, Histories histories) {
    /** If the id is taken, the two nodes swap ids. They use a spare id, so that they never share an address. */
    public List<UpkeepRequest.Move> moves(Host node, int id) {
        ClusterStatus status = reconciler.status();
        AddressPlan plan = status.plan();
        if (id < 1 || id > plan.highestId()) {
            throw Refusal.badInput("An id is a number from 1 to " + plan.highestId() + ".");
        }
        Set<Integer> setAside = status.state().presets().expected().values().stream()
                .map(Presets.Expected::id)
                .collect(Collectors.toSet());
        if (setAside.contains(id)) {
            throw Refusal.badInput(
                    "A cluster file keeps " + plan.name(id) + " for a board that has not come yet. See: scmt export");
        }
        Map<Integer, Mac> holders = status.state().nodes().stream()
                .map(Node::host)
                .collect(Collectors.toMap(Host::id, host -> Mac.parse(host.mac())));
        UpkeepRequest.Move own = new UpkeepRequest.Move(Mac.parse(node.mac()), node.id(), id);
        Mac holder = holders.get(id);
        if (holder == null || id == node.id()) {
            return List.of(own);
        }
        // Search from the highest id, which no new board will get meanwhile.
        int spare = IntStream.iterate(plan.highestId(), high -> high > 0, high -> high - 1)
                .filter(high -> !holders.containsKey(high) && !setAside.contains(high))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.badInput("A swap needs one free address, and " + plan.network() + " has none."));
        return List.of(
                new UpkeepRequest.Move(holder, id, spare), own, new UpkeepRequest.Move(holder, spare, node.id()));
    }

    /** The move of the node that the admin named. */
    static UpkeepRequest.Move askedFor(UpkeepRequest command) {
        return command.moves().get(command.moves().size() / 2);
    }

    String renumber(UpkeepRequest command, RolloutTurn turn) {
        List<UpkeepRequest.Move> moves = command.moves();
        draining.drain(command, turn, command.moved());
        int begun = IntStream.range(0, moves.size())
                .filter(place -> isStored(moves.get(place)))
                .max()
                .orElse(0);
        moves.subList(begun, moves.size()).forEach(move -> make(move, turn));
        // The drain ends with the command, and the plugins' services must have the new names by then.
        command.moved().forEach(mac -> readiness.awaitRest(turn.about(readiness.host(mac))));
        return (moves.size() == 1 ? "is now " : "has swapped names with ")
                + name(askedFor(command).to());
    }

    private boolean isStored(UpkeepRequest.Move move) {
        return readiness.host(move.mac()).id() == move.to();
    }

    private void make(UpkeepRequest.Move move, RolloutTurn turn) {
        if (move.from() == move.to()) {
            return;
        }
        String moving = name(move.from()) + " becomes " + name(move.to());
        turn.doing().accept(moving);
        boolean up = readiness.health(turn.about(readiness.host(move.mac()))) == Health.UP;
        // The history is in files, outside the transaction. So it is moved afterwards, and again on a retry.
        reconciler.atOnce(() -> {
            if (!isStored(move)) {
                records.renumber(move.mac(), move.to());
            }
            histories.renumber(move.from(), move.to());
        });
        Host host = readiness.host(move.mac());
        String complaint = name(move.from()) + " is " + host.name() + " now, but has not finished moving";
        turn.await(moving, complaint, () -> !up || hasArrived(host) || hasFailed(host));
        if (up && !hasArrived(host)) {
            throw Refusal.failed(complaint + ". See: scmt nodes");
        }
    }

    private boolean hasArrived(Host host) {
        return reconciler.state().ledgerOf(host).hasPassed(StepOwner.CORE);
    }

    private boolean hasFailed(Host host) {
        return reconciler.status().tasks().stream()
                .filter(task -> task.group().host().target().equals(host.target())
                        && task.group().owner().isCore())
                .anyMatch(task -> task.failure() != null
                        || (task.trialWait() != null && task.trialWait().isHeld()));
    }

    private String name(int id) {
        return reconciler.status().plan().name(id);
    }
}
