package org.scmt.daemon.operations.upkeep;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.nodes.backlog.NodeOperation;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.backlog.UpkeepRequest;
import org.scmt.daemon.nodes.devices.Device;

/** Runs the UpkeepQueue: one rollout for each request, whether it is new or was stored before a restart. */
public final class Upkeep implements AutoCloseable {
    private static final Duration DATABASE_PAUSE = Duration.ofSeconds(2);

    private final UpkeepQueue queue;
    private final Rollouts rollouts;
    private final NodeReadiness readiness;
    private final RestartOperations restarts;
    private final PowerOperations power;
    private final Reimaging reimaging;
    private final Renumbering renumbering;
    private final Removal removal;
    private volatile boolean closed;

    public Upkeep(
            UpkeepQueue queue,
            Rollouts rollouts,
            NodeReadiness readiness,
            RestartOperations restarts,
            PowerOperations power,
            Reimaging reimaging,
            Renumbering renumbering,
            Removal removal) {
        this.queue = queue;
        this.rollouts = rollouts;
        this.readiness = readiness;
        this.restarts = restarts;
        this.power = power;
        this.reimaging = reimaging;
        this.renumbering = renumbering;
        this.removal = removal;
    }

    /** A request with --now cancels the waiting operations on its nodes. */
    public Rollout start(UpkeepRequest command, List<Mac> nodes) {
        synchronized (rollouts) {
            // Otherwise the request is refused below, and must cancel nothing.
            if (command.now()
                    && nodes.stream()
                            .flatMap(mac -> queue.find(mac).stream())
                            .noneMatch(operation -> operation.hasReached(NodeOperation.Stage.WORKING))) {
                callOff(nodes, kind -> true);
            }
            Rollout.Plan plan = plan(command, nodes);
            rollouts.requireFree(plan);
            queue.add(command, nodes);
            return rollouts.start(plan);
        }
    }

    /** Nodes whose turn had begun go first, so that no more nodes are down at once than before. */
    public void resume() {
        List<Mac> nodes = readiness.reconciler().status().devices().stream()
                .filter(device -> device.enrolment() != null)
                .map(Device::mac)
                .toList();
        queue.removeIf(operation -> !nodes.contains(operation.mac()));
        nodes.stream()
                .flatMap(mac -> queue.find(mac).stream())
                .sorted(Comparator.comparing(operation -> !operation.drains()))
                .collect(Collectors.groupingBy(
                        NodeOperation::command, Collectors.mapping(NodeOperation::mac, Collectors.toList())))
                .forEach((command, macs) -> {
                    if (macs.containsAll(command.moved())) {
                        rollouts.start(plan(command, macs));
                    } else {
                        queue.removeIf(operation -> operation.command().equals(command));
                    }
                });
    }

    /** Returns the operations that it cancelled. Operations in progress are not cancelled. */
    public List<NodeOperation> callOff(List<Mac> nodes, Predicate<UpkeepRequest.Kind> kinds) {
        synchronized (rollouts) {
            List<NodeOperation> gone = queue.removeIf(operation -> !operation.hasReached(NodeOperation.Stage.WORKING)
                    && kinds.test(operation.command().kind())
                    && (nodes.contains(operation.mac())
                            || !Collections.disjoint(nodes, operation.command().moved())));
            Set<String> macs =
                    gone.stream().map(operation -> operation.mac().toString()).collect(Collectors.toSet());
            rollouts.callOff(host -> macs.contains(host.mac()));
            return gone;
        }
    }

    public boolean isWorkingOn(Mac mac) {
        return queue.find(mac).isPresent();
    }

    public boolean isRemoving(Mac mac) {
        return queue.find(mac).filter(NodeOperation::takesNodeApart).isPresent();
    }

    private Rollout.Plan plan(UpkeepRequest command, List<Mac> nodes) {
        AddressPlan addresses = readiness.reconciler().status().plan();
        // A swap is one turn, though it has two nodes.
        List<Mac> turns = command.moves().isEmpty()
                ? nodes
                : List.of(Renumbering.askedFor(command).mac());
        return new Rollout.Plan(
                command.kind().word(),
                turns.stream().map(readiness::host).toList(),
                turn -> take(command, turn),
                Math.min(command.atOnce(), turns.size()),
                command.waitLimit(),
                command.kind().stopsAtFailure(),
                command.moves().stream().map(move -> addresses.name(move.to())).collect(Collectors.toSet()));
    }

    /** Every operation can be restarted, so a full disk or an unreachable database only delays it. */
    private String take(UpkeepRequest command, RolloutTurn turn) {
        while (true) {
            try {
                return takeOnce(command, turn);
            } catch (JdbiException e) {
                if (closed) {
                    throw e;
                }
                turn.waiting().accept("waits for the database: " + Database.causeOf(e));
                Timers.sleep(DATABASE_PAUSE);
            }
        }
    }

    private String takeOnce(UpkeepRequest command, RolloutTurn turn) {
        String outcome;
        try {
            outcome = switch (command.kind()) {
                case REBOOT -> restarts.reboot(command, turn);
                case UPGRADE -> restarts.upgrade(command, turn);
                case UPGRADE_AND_REBOOT -> restarts.upgradeAndReboot(command, turn);
                case POWEROFF -> restarts.powerOff(command, turn);
                case POWER_ON -> power.on(command, turn);
                case POWER_OFF -> power.off(command, turn);
                case POWER_CYCLE -> power.cycle(command, turn);
                case SLEEP -> power.sleep(command, turn);
                case REIMAGE -> reimaging.reimage(command, turn);
                case RENUMBER -> renumbering.renumber(command, turn);
                case REMOVE -> removal.remove(command, turn);
            };
        } catch (RuntimeException e) {
            if (!(e instanceof JdbiException)) {
                end(command, turn, command.kind().stopsAtFailure());
            }
            throw e;
        }
        end(command, turn, false);
        readiness.awaitAnnouncements(turn);
        return outcome;
    }

    /** Operations fail while the daemon stops, because the links close. They stay queued for the next start. */
    private void end(UpkeepRequest command, RolloutTurn turn, boolean stopsTheRest) {
        Predicate<NodeOperation> its = operation -> operation.command().equals(command);
        if (!closed && queue.find(turn.mac()).filter(its).isPresent()) {
            queue.removeIf(operation -> its.test(operation)
                    && (operation.mac().equals(turn.mac())
                            || command.moved().contains(operation.mac())
                            || (stopsTheRest && !operation.drains())));
        }
    }

    @Override
    public void close() {
        closed = true;
        rollouts.callOff(host -> true);
    }
}
