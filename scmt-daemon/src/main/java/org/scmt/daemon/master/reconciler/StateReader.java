package org.scmt.daemon.master.reconciler;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.master.declarations.DeclarationStore;
import org.scmt.daemon.master.ledger.HostLedger;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.KeyMaterial;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.planner.StepGroup;
import org.scmt.daemon.master.planner.Task;
import org.scmt.daemon.master.plugins.Install;
import org.scmt.daemon.master.plugins.Installs;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.users.Users;
import org.scmt.daemon.nodes.backlog.NodeOperation;
import org.scmt.daemon.nodes.backlog.UpkeepQueue;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.heartbeat.DiskHealth;
import org.scmt.daemon.nodes.links.Connector;

/** Reads the stores into one snapshot of the cluster. */
public record StateReader(
        Supplier<Settings> settings,
        Host master,
        Supplier<KeyMaterial> keys,
        Supplier<Connector.Status> logins,
        Supplier<Map<String, DiskHealth.Fault>> faults,
        Devices devices,
        Ledger ledger,
        Installs installs,
        DeclarationStore declarations,
        NetbootStore netboot,
        Users users,
        UpkeepQueue upkeepQueue,
        PluginScanner scanner) {
    /** The cluster state, and the boards that are not in it yet or have no link. */
    public record Snapshot(
            ClusterState state, List<Device> devices, Connector.Status logins, Map<String, DiskHealth.Fault> faults) {}

    /** Reads effects before their causes, so that no snapshot shows work as done without its consequences. */
    public Snapshot take() {
        Connector.Status status = logins.get();
        Map<String, HostLedger> hostLedgers = ledger.hostLedgers();
        List<Device> boards = devices.all();
        Settings current = settings.get();
        List<Node> nodes = new ArrayList<>(List.of(new Node(master.asNode(), true, Node.Drain.NONE, false, 0, null)));
        Map<String, DiskHealth.Fault> worn = faults.get();
        for (Device device : boards) {
            if (device.enrolment() != null) {
                Optional<NodeOperation> operation = upkeepQueue.find(device.mac());
                nodes.add(new Node(
                        Host.node(device, current.cluster().addresses()),
                        device.health() == Health.UP,
                        operation
                                .filter(NodeOperation::drains)
                                .map(StateReader::drainFor)
                                .orElse(device.labels().drained() ? Node.Drain.FOR_A_WHILE : Node.Drain.NONE),
                        device.isPending(),
                        device.upCount(),
                        operation.filter(NodeOperation::takesNodeApart).isPresent()
                                ? new Task.Obstacle("is being removed", false)
                                : setUpObstacle(
                                        device,
                                        operation,
                                        status,
                                        worn.get(device.enrolment().serial()))));
            }
        }
        Map<String, Install> wanted = installs.all();
        return new Snapshot(
                new ClusterState(
                        current,
                        keys.get(),
                        scanner.catalog(),
                        wanted,
                        declarations.current(),
                        devices.presets(),
                        netboot.current().withLeasesOf(boards),
                        scanner.exports(),
                        master,
                        nodes,
                        users.all(),
                        hostLedgers),
                boards,
                status,
                worn);
    }

    /** Whether a group planned from that state would still be planned the same way, ignoring the host lists. */
    boolean stillHolds(ClusterState state, StepGroup group) {
        Host host = group.host();
        return state.settings().equals(settings.get())
                && state.catalog().equals(scanner.catalog())
                && state.installs().equals(installs.all())
                && state.declarations().equals(declarations.current())
                && (!group.runsOnNode()
                        || state.exportsOf(group.owner())
                                .equals(scanner.exports().get(group.owner().name())))
                && (host.isMaster()
                        || devices.find(Mac.parse(host.mac()))
                                .filter(device -> device.enrolment() != null)
                                .filter(device -> Host.node(
                                                device,
                                                state.settings().cluster().addresses())
                                        .equals(host))
                                .isPresent());
    }

    private static Node.Drain drainFor(NodeOperation operation) {
        return switch (operation.command().kind()) {
            case REMOVE, RENUMBER -> operation.command().now() ? Node.Drain.LEAVES_NOW : Node.Drain.LEAVES_AFTER_JOBS;
            case REBOOT, UPGRADE, UPGRADE_AND_REBOOT, POWEROFF, POWER_ON, POWER_OFF, POWER_CYCLE, SLEEP, REIMAGE ->
                Node.Drain.FOR_A_WHILE;
        };
    }

    private static Task.@Nullable Obstacle setUpObstacle(
            Device device,
            Optional<NodeOperation> operation,
            Connector.Status logins,
            DiskHealth.@Nullable Fault fault) {
        if (logins.isReturning(device)) {
            return new Task.Obstacle("is about to return", true);
        }
        boolean starts = device.health() == Health.ASLEEP
                || operation
                        .filter(one -> one.command().kind().bringsNodeBack())
                        .isPresent();
        if (device.health() != Health.UP && starts) {
            return new Task.Obstacle("is being switched on", true);
        }
        if (device.health() != Health.UP) {
            return new Task.Obstacle("is unreachable, and catches up when it returns", false);
        }
        return fault == null
                ? null
                : new Task.Obstacle("was skipped. " + fault.problem().sentence(), false);
    }

    /** Deletes the host ledgers of boards that were re-flashed. */
    public void discardStaleLedgers() {
        ClusterState state = take().state();
        Set<String> stale = new HashSet<>(state.ledger().keySet());
        state.nodes().forEach(node -> stale.remove(node.host().target()));
        stale.stream().filter(Host::isBoard).forEach(ledger::discard);
    }
}
