package org.scmt.daemon.actions;

import java.time.Duration;
import java.util.List;
import org.scmt.api.Actions;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.api.Progress;
import org.scmt.api.nodeset.NodeSets;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.backlog.Command;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.master.Reconciler;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.reports.Selection;
import org.scmt.daemon.upkeep.Removal;
import org.scmt.daemon.upkeep.Renumbering;
import org.scmt.daemon.upkeep.Roll;
import org.scmt.daemon.upkeep.Upkeep;
import org.scmt.invoked.Refusal;

/** Reboots, upgrades, switching off, renumbering and removing. */
public record UpkeepActions(
        Watching watching,
        Upkeep upkeep,
        Renumbering renumbering,
        Removal removal,
        Reconciler reconciler,
        Shelf shelf) {

    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(10);
    private static final int MOST_AT_ONCE = 64;

    public void addTo(Router router) {
        router.add(Actions.REBOOT, Role.ADMIN, (request, call) -> roll(Command.Kind.REBOOT, request, call));
        router.add(
                Actions.UPGRADE,
                Role.ADMIN,
                (request, call) ->
                        roll(request.reboot() ? Command.Kind.UPGRADE_AND_REBOOT : Command.Kind.UPGRADE, request, call));
        router.add(
                Actions.POWEROFF,
                Role.ADMIN,
                (request, call) -> start(Command.Kind.POWEROFF, nodes(request), MOST_AT_ONCE, request, call));
        router.add(Actions.RENUMBER, Role.ADMIN, this::renumber);
        router.add(Actions.REMOVE_DEVICE, Role.ADMIN, this::remove);
    }

    private void roll(Command.Kind kind, Actions.Roll request, Call<Progress> call) {
        List<Device> nodes = nodes(request);
        List<String> absent = nodes.stream()
                .filter(node -> node.health() != Health.UP)
                .map(node -> node.label(reconciler.overview().plan()))
                .toList();
        if (!absent.isEmpty()) {
            throw Refusal.failed("Nothing was done, as " + NodeSets.fold(absent)
                    + " is out of reach. To leave that out, name the nodes as in '@all!@down'.");
        }
        int few = Math.max(1, Math.min(8, nodes.size() / 4));
        start(kind, nodes, request.atOnce() == 0 ? few : request.atOnce(), request, call);
    }

    private void start(Command.Kind kind, List<Device> nodes, int atOnce, Actions.Roll request, Call<Progress> call) {
        Duration patience =
                request.timeoutSeconds() == 0 ? USUAL_PATIENCE : Duration.ofSeconds(request.timeoutSeconds());
        Roll roll = upkeep.start(new Command(kind, atOnce, patience, request.now(), List.of()), macs(nodes));
        watching.follow(roll, flag(request.now()), request.detach(), call, call::send);
    }

    private void renumber(Actions.Renumber request, Call<Progress> call) {
        Selection selection = select(request.node());
        selection.nodesOnly();
        List<Command.Move> moves = renumbering.moves(
                Host.node(selection.oneBoard(), reconciler.overview().plan()), request.id());
        Roll roll = upkeep.start(
                new Command(Command.Kind.RENUMBER, 1, USUAL_PATIENCE, request.now(), moves),
                moves.stream().map(Command.Move::mac).distinct().toList());
        watching.follow(roll, " " + request.id() + flag(request.now()), request.detach(), call, call::send);
    }

    private void remove(Actions.Remove request, Call<Actions.Removal> call) {
        List<Device> boards = select(request.nodes()).boardsOnly();
        List<Device> nodes =
                boards.stream().filter(board -> board.enrolment() != null).toList();
        Roll roll = nodes.isEmpty()
                ? null
                : upkeep.start(
                        new Command(Command.Kind.REMOVE, MOST_AT_ONCE, USUAL_PATIENCE, request.now(), List.of()),
                        macs(nodes));
        for (Device board : boards) {
            if (board.enrolment() == null) {
                call.send(new Actions.Removal(removal.removeStranger(board.mac()), null));
                watching.events().addCommand(call.caller().name(), "remove-device " + board.mac());
            }
        }
        if (roll != null) {
            watching.follow(roll, flag(request.now()), request.detach(), call, node -> call.send(lineOn(node)));
        }
    }

    private static Actions.Removal lineOn(Progress node) {
        String doing = String.valueOf(node.doing());
        return new Actions.Removal(node.state() == Progress.State.DONE ? doing : node.host() + ": " + doing, node);
    }

    private List<Device> nodes(Actions.Roll request) {
        if (request.atOnce() < 0 || request.atOnce() > MOST_AT_ONCE || request.timeoutSeconds() < 0) {
            throw Refusal.badInput(
                    "Take 1 to " + MOST_AT_ONCE + " nodes at once, with a time-out that is not negative.");
        }
        return select(request.nodes()).nodesOnly();
    }

    /** A step that was saved a moment ago is to take part. */
    private Selection select(String nodes) {
        shelf.rescan();
        return Selection.parse(nodes, reconciler.overview());
    }

    private static List<Mac> macs(List<Device> nodes) {
        return nodes.stream().map(Device::mac).toList();
    }

    private static String flag(boolean now) {
        return now ? " --now" : "";
    }
}
