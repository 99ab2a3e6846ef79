package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.List;
import org.scmt.api.base.Mac;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.Progress;
import org.scmt.api.nodes.Health;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.backlog.UpkeepRequest.Kind;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Reboots, upgrades, switching off, renumbering and removing. */
public record UpkeepActions(
        RolloutFollower follower,
        Upkeep upkeep,
        Renumbering renumbering,
        Removal removal,
        Reconciler reconciler,
        PluginScanner scanner) {

    private static final Duration USUAL_PATIENCE = Duration.ofMinutes(10);
    private static final Duration TIME_TO_SET_UP = Duration.ofHours(1);
    private static final int MOST_AT_ONCE = 64;

    public void addTo(Router router) {
        router.add(UpkeepCalls.REBOOT, Role.ADMIN, (request, call) -> roll(Kind.REBOOT, request, call));
        router.add(
                UpkeepCalls.UPGRADE,
                Role.ADMIN,
                (request, call) -> roll(request.reboot() ? Kind.UPGRADE_AND_REBOOT : Kind.UPGRADE, request, call));
        router.add(
                UpkeepCalls.POWEROFF,
                Role.ADMIN,
                (request, call) -> start(Kind.POWEROFF, nodes(request), MOST_AT_ONCE, request, call));
        router.add(UpkeepCalls.RENUMBER, Role.ADMIN, this::renumber);
        router.add(UpkeepCalls.REMOVE_DEVICE, Role.ADMIN, this::remove);
    }

    private void roll(Kind kind, UpkeepCalls.Rollout request, Call<Progress> call) {
        List<Device> nodes = nodes(request);
        List<String> absent = nodes.stream()
                .filter(node -> node.health() != Health.UP)
                .map(node -> node.label(reconciler.status().plan()))
                .toList();
        if (!absent.isEmpty()) {
            throw Refusal.failed("Nothing was done, as " + NodeSets.fold(absent)
                    + " is unreachable. To leave that out, name the nodes as in '@all!@down'.");
        }
        roll(kind, nodes, request, call);
    }

    public void roll(Kind kind, List<Device> nodes, UpkeepCalls.Rollout request, Call<Progress> call) {
        int few = Math.max(1, Math.min(8, nodes.size() / 4));
        start(kind, nodes, request.atOnce() == 0 ? few : request.atOnce(), request, call);
    }

    private void start(Kind kind, List<Device> nodes, int atOnce, UpkeepCalls.Rollout request, Call<Progress> call) {
        Duration waitLimit = request.timeoutSeconds() == 0
                ? kind == Kind.REIMAGE ? TIME_TO_SET_UP : USUAL_PATIENCE
                : Duration.ofSeconds(request.timeoutSeconds());
        Rollout rollout =
                upkeep.start(new UpkeepRequest(kind, atOnce, waitLimit, request.now(), List.of()), macs(nodes));
        follower.follow(rollout, flag(request.now()), request.detach(), call, call::send);
    }

    private void renumber(UpkeepCalls.Renumber request, Call<Progress> call) {
        Selection selection = select(request.node());
        selection.nodesOnly();
        List<UpkeepRequest.Move> moves = renumbering.moves(
                Host.node(selection.oneBoard(), reconciler.status().plan()), request.id());
        UpkeepRequest command = new UpkeepRequest(Kind.RENUMBER, 1, USUAL_PATIENCE, request.now(), moves);
        Rollout rollout = upkeep.start(command, command.moved());
        follower.follow(rollout, " " + request.id() + flag(request.now()), request.detach(), call, call::send);
    }

    private void remove(UpkeepCalls.Remove request, Call<UpkeepCalls.Removal> call) {
        List<Device> boards = select(request.nodes()).boardsOnly();
        List<Device> nodes =
                boards.stream().filter(board -> board.enrolment() != null).toList();
        UpkeepRequest command = new UpkeepRequest(Kind.REMOVE, MOST_AT_ONCE, USUAL_PATIENCE, request.now(), List.of());
        Rollout rollout = nodes.isEmpty() ? null : upkeep.start(command, macs(nodes));
        for (Device board : boards) {
            if (board.enrolment() == null) {
                call.send(new UpkeepCalls.Removal(removal.removeUnenrolled(board.mac()), null));
                follower.events().addCommand(call.caller().name(), "remove-device " + board.mac());
            }
        }
        if (rollout != null) {
            follower.follow(rollout, flag(request.now()), request.detach(), call, node -> call.send(lineOn(node)));
        }
    }

    private static UpkeepCalls.Removal lineOn(Progress node) {
        String doing = String.valueOf(node.doing());
        return new UpkeepCalls.Removal(node.state() == Progress.State.DONE ? doing : node.host() + ": " + doing, node);
    }

    public List<Device> nodes(UpkeepCalls.Rollout request) {
        if (request.atOnce() < 0 || request.atOnce() > MOST_AT_ONCE || request.timeoutSeconds() < 0) {
            throw Refusal.badInput(
                    "Take 1 to " + MOST_AT_ONCE + " nodes at once, with a timeout that is not negative.");
        }
        return select(request.nodes()).nodesOnly();
    }

    /** Rescans first, so that a step saved a moment ago also runs. */
    private Selection select(String nodes) {
        scanner.rescan();
        return Selection.parse(nodes, reconciler.status());
    }

    private static List<Mac> macs(List<Device> nodes) {
        return nodes.stream().map(Device::mac).toList();
    }

    private static String flag(boolean now) {
        return now ? " --now" : "";
    }
}
