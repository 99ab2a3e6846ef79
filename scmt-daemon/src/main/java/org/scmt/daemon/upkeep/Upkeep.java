package org.scmt.daemon.upkeep;

import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.Mac;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.backlog.Chore;
import org.scmt.daemon.backlog.Command;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.config.AddressPlan;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.devices.Device;

/** Carries out the backlog: a roll for each command, whether it has just been given or has outlived a daemon. */
public final class Upkeep implements AutoCloseable {
    private static final Duration DATABASE_PAUSE = Duration.ofSeconds(2);

    private final Backlog backlog;
    private final Rolls rolls;
    private final NodeWatch watch;
    private final Chores chores;
    private final Renumbering renumbering;
    private final Removal removal;
    private volatile boolean closed;

    public Upkeep(
            Backlog backlog, Rolls rolls, NodeWatch watch, Chores chores, Renumbering renumbering, Removal removal) {
        this.backlog = backlog;
        this.rolls = rolls;
        this.watch = watch;
        this.chores = chores;
        this.renumbering = renumbering;
        this.removal = removal;
    }

    /** A command that waits for no jobs takes its nodes over from one that does. */
    public Roll start(Command command, List<Mac> nodes) {
        synchronized (rolls) {
            if (command.now()) {
                callOff(nodes, kind -> true);
            }
            Roll.Plan plan = plan(command, nodes);
            rolls.requireFree(plan);
            backlog.add(command, nodes);
            return rolls.start(plan);
        }
    }

    /** Nodes whose turn had begun go first, so that no more are away at once than before. */
    public void resume() {
        List<Mac> nodes = watch.reconciler().overview().picture().devices().stream()
                .filter(device -> device.enrolment() != null)
                .map(Device::mac)
                .toList();
        backlog.removeIf(chore -> !nodes.contains(chore.mac()));
        nodes.stream()
                .flatMap(mac -> backlog.find(mac).stream())
                .sorted(Comparator.comparing(chore -> !chore.drains()))
                .collect(Collectors.groupingBy(Chore::command, Collectors.mapping(Chore::mac, Collectors.toList())))
                .forEach((command, macs) -> {
                    if (macs.containsAll(moved(command))) {
                        rolls.start(plan(command, macs));
                    } else {
                        backlog.removeIf(chore -> chore.command().equals(command));
                    }
                });
    }

    /** Returns the chores that it called off. It leaves those that are being carried out. */
    public List<Chore> callOff(List<Mac> nodes, Predicate<Command.Kind> kinds) {
        synchronized (rolls) {
            List<Chore> gone = backlog.removeIf(chore -> chore.stage() != Chore.Stage.WORKING
                    && kinds.test(chore.command().kind())
                    && (nodes.contains(chore.mac()) || !Collections.disjoint(nodes, moved(chore.command()))));
            Set<String> macs =
                    gone.stream().map(chore -> chore.mac().toString()).collect(Collectors.toSet());
            rolls.callOff(host -> macs.contains(host.mac()));
            return gone;
        }
    }

    public boolean isRemoving(Mac mac) {
        return backlog.find(mac).filter(Chore::takesNodeApart).isPresent();
    }

    private Roll.Plan plan(Command command, List<Mac> nodes) {
        AddressPlan addresses = watch.reconciler().overview().plan();
        // A swap is one turn, though it has two nodes.
        List<Mac> turns = command.moves().isEmpty()
                ? nodes
                : List.of(Renumbering.askedFor(command).mac());
        return new Roll.Plan(
                command.kind().word(),
                turns.stream().map(watch::host).toList(),
                turn -> take(command, turn),
                Math.min(command.atOnce(), turns.size()),
                command.patience(),
                command.kind().stopsAtFailure(),
                command.moves().stream().map(move -> addresses.name(move.to())).collect(Collectors.toSet()));
    }

    /** Every chore can be begun again, so a full disk or a database that is away only delays it. */
    private String take(Command command, Turn turn) {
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

    private String takeOnce(Command command, Turn turn) {
        String outcome;
        try {
            outcome = switch (command.kind()) {
                case REBOOT -> chores.reboot(command, turn);
                case UPGRADE -> chores.upgrade(command, turn);
                case UPGRADE_AND_REBOOT -> chores.upgradeAndReboot(command, turn);
                case POWEROFF -> chores.powerOff(command, turn);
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
        watch.awaitAnnouncements(turn);
        return outcome;
    }

    /** As the daemon stops, chores fail for lack of links. They stay for the next one. */
    private void end(Command command, Turn turn, boolean stopsTheRest) {
        if (!closed
                && backlog.find(turn.mac())
                        .filter(chore -> chore.command().equals(command))
                        .isPresent()) {
            backlog.removeIf(chore -> chore.command().equals(command)
                    && (chore.mac().equals(turn.mac())
                            || moved(command).contains(chore.mac())
                            || (stopsTheRest && !chore.drains())));
        }
    }

    private static List<Mac> moved(Command command) {
        return command.moves().stream().map(Command.Move::mac).toList();
    }

    @Override
    public void close() {
        closed = true;
        rolls.callOff(host -> true);
    }
}
