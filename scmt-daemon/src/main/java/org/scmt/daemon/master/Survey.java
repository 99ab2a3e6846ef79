package org.scmt.daemon.master;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scmt.api.Health;
import org.scmt.api.Mac;
import org.scmt.daemon.backlog.Backlog;
import org.scmt.daemon.backlog.Chore;
import org.scmt.daemon.config.Settings;
import org.scmt.daemon.devices.Device;
import org.scmt.daemon.devices.Devices;
import org.scmt.daemon.heartbeat.Wear;
import org.scmt.daemon.ledger.Ledger;
import org.scmt.daemon.ledger.Page;
import org.scmt.daemon.links.Connector;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.plan.Job;
import org.scmt.daemon.plan.Keys;
import org.scmt.daemon.plan.Node;
import org.scmt.daemon.plan.Task;
import org.scmt.daemon.plan.World;
import org.scmt.daemon.plugins.Install;
import org.scmt.daemon.plugins.Installs;
import org.scmt.daemon.plugins.Shelf;
import org.scmt.daemon.users.Users;

/** Reads the stores into one picture of the cluster. */
public record Survey(
        Settings settings,
        Host master,
        Supplier<Keys> keys,
        Supplier<Connector.Status> logins,
        Supplier<Map<String, Wear.Fault>> faults,
        Devices devices,
        Ledger ledger,
        Installs installs,
        Users users,
        Backlog backlog,
        Shelf shelf) {
    /** The world, and the boards that are not in it yet or have no link. */
    public record Picture(World world, List<Device> devices, Connector.Status logins, Map<String, Wear.Fault> faults) {}

    /** Effects are read before their causes, so that no picture shows work as done without what follows from it. */
    Picture take() {
        Connector.Status status = logins.get();
        Map<String, Page> pages = ledger.pages();
        List<Device> boards = devices.all();
        List<Node> nodes =
                new ArrayList<>(List.of(new Node(master.asNode(), true, Node.Drain.NONE, false, 0, null, Set.of())));
        Map<String, Wear.Fault> worn = faults.get();
        for (Device device : boards) {
            if (device.enrolment() != null) {
                Optional<Chore> chore = backlog.find(device.mac());
                nodes.add(new Node(
                        Host.node(device, settings.cluster().addresses()),
                        device.health() == Health.UP,
                        chore.filter(Chore::drains)
                                .map(Survey::drainFor)
                                .orElse(device.marks().drained() ? Node.Drain.FOR_A_WHILE : Node.Drain.NONE),
                        device.isPending(),
                        device.tenure(),
                        chore.filter(Chore::takesNodeApart).isPresent()
                                ? new Task.Obstacle("is being removed", false)
                                : hindrance(
                                        device,
                                        status,
                                        worn.get(device.enrolment().serial())),
                        Set.copyOf(device.marks().groups())));
            }
        }
        Map<String, Install> wanted = installs.all();
        return new Picture(
                new World(
                        settings,
                        keys.get(),
                        shelf.catalog(),
                        wanted,
                        shelf.exports(),
                        master,
                        nodes,
                        users.all(),
                        pages),
                boards,
                status,
                worn);
    }

    /** Whether a job that was planned in that world would still be planned the same, lists aside. */
    boolean stillHolds(World world, Job job) {
        Host host = job.host();
        return world.catalog().equals(shelf.catalog())
                && world.installs().equals(installs.all())
                && (!job.runsOnNode()
                        || world.exportsOf(job.owner())
                                .equals(shelf.exports().get(job.owner().name())))
                && (host.isMaster()
                        || devices.find(Mac.parse(host.mac()))
                                .filter(device -> device.enrolment() != null)
                                .filter(device -> Host.node(
                                                device, settings.cluster().addresses())
                                        .equals(host))
                                .isPresent());
    }

    private static Node.Drain drainFor(Chore chore) {
        return switch (chore.command().kind()) {
            case REMOVE, RENUMBER -> chore.command().now() ? Node.Drain.LEAVES_NOW : Node.Drain.LEAVES_AFTER_JOBS;
            case REBOOT, UPGRADE, UPGRADE_AND_REBOOT, POWEROFF -> Node.Drain.FOR_A_WHILE;
        };
    }

    private static Task.@Nullable Obstacle hindrance(
            Device device, Connector.Status logins, Wear.@Nullable Fault fault) {
        if (logins.isReturning(device)) {
            return new Task.Obstacle("is about to return", true);
        }
        if (device.health() != Health.UP) {
            return new Task.Obstacle("is out of reach, and catches up when it returns", false);
        }
        return fault == null ? null : new Task.Obstacle("was skipped. " + fault.sentence(), false);
    }

    /** Throws away the pages of boards that were re-flashed. */
    public void discardStalePages() {
        World world = take().world();
        Set<String> stale = new HashSet<>(world.ledger().keySet());
        world.nodes().forEach(node -> stale.remove(node.host().target()));
        stale.stream().filter(Host::isBoard).forEach(ledger::discard);
    }
}
