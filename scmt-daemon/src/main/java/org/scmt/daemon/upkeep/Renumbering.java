package org.scmt.daemon.upkeep;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.daemon.backlog.Command;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.history.Histories;
import org.scmt.daemon.master.Overview;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plugins.Owner;
import org.scmt.invoked.Refusal;

/** Gives a node another id, and with it another name and address. */
public record Renumbering(
        NodeRecords records, NodeWatch watch, Draining draining, Reconciler reconciler, Histories histories) {
    /** Whoever has the id gets the node's old one. Two boards must never share an address, so they swap by way of a third. */
    public List<Command.Move> moves(Host node, int id) {
        Overview overview = reconciler.overview();
        AddressPlan plan = overview.plan();
        if (id < 1 || id > plan.highestId()) {
            throw Refusal.badInput("An id is a number from 1 to " + plan.highestId() + ".");
        }
        Map<Integer, Mac> holders = overview.world().nodes().stream()
                .map(Node::host)
                .collect(Collectors.toMap(Host::id, host -> Mac.parse(host.mac())));
        Command.Move own = new Command.Move(Mac.parse(node.mac()), node.id(), id);
        Mac holder = holders.get(id);
        if (holder == null || id == node.id()) {
            return List.of(own);
        }
        // From the top, where no newcomer is put meanwhile.
        int spare = IntStream.iterate(plan.highestId(), high -> high > 0, high -> high - 1)
                .filter(high -> !holders.containsKey(high))
                .findFirst()
                .orElseThrow(
                        () -> Refusal.badInput("A swap needs one free address, and " + plan.network() + " has none."));
        return List.of(new Command.Move(holder, id, spare), own, new Command.Move(holder, spare, node.id()));
    }

    /** The move of the node that the admin named. */
    static Command.Move askedFor(Command command) {
        return command.moves().get(command.moves().size() / 2);
    }

    String renumber(Command command, Turn turn) {
        List<Command.Move> moves = command.moves();
        draining.drain(
                command, turn, moves.stream().map(Command.Move::mac).distinct().toList());
        int begun = IntStream.range(0, moves.size())
                .filter(place -> isStored(moves.get(place)))
                .max()
                .orElse(0);
        moves.subList(begun, moves.size()).forEach(move -> make(move, turn));
        return (moves.size() == 1 ? "is now " : "has swapped names with ")
                + name(askedFor(command).to());
    }

    private boolean isStored(Command.Move move) {
        return watch.host(move.mac()).id() == move.to();
    }

    private void make(Command.Move move, Turn turn) {
        if (move.from() == move.to()) {
            return;
        }
        String moving = name(move.from()) + " becomes " + name(move.to());
        turn.doing().accept(moving);
        boolean up = watch.health(turn.about(watch.host(move.mac()))) == Health.UP;
        // The history lies in files, so it follows the transaction, again if need be.
        reconciler.atOnce(() -> {
            if (!isStored(move)) {
                records.renumber(move.mac(), move.to());
            }
            histories.renumber(move.from(), move.to());
        });
        Host host = watch.host(move.mac());
        String complaint = name(move.from()) + " is " + host.name() + " now, but has not finished moving";
        turn.await(moving, complaint, () -> !up || hasArrived(host) || hasFailed(host));
        if (up && !hasArrived(host)) {
            throw Refusal.failed(complaint + ". See: scmt nodes");
        }
    }

    private boolean hasArrived(Host host) {
        return reconciler.overview().world().page(host).hasPassed(Owner.CORE);
    }

    private boolean hasFailed(Host host) {
        return reconciler.overview().tasks().stream()
                .filter(task -> task.job().host().target().equals(host.target())
                        && task.job().owner().isCore())
                .anyMatch(task -> task.failure() != null
                        || (task.trialWait() != null && task.trialWait().isHeld()));
    }

    private String name(int id) {
        return reconciler.overview().plan().name(id);
    }
}
