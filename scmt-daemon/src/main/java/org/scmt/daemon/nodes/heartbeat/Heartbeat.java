package org.scmt.daemon.nodes.heartbeat;

import static java.util.Objects.requireNonNull;

import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.links.Connector;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.nodes.links.NodeLogin;

/** Checks every board's health once a second, on one thread that never waits for a board. */
public final class Heartbeat implements AutoCloseable {
    /** Closed on every board. Probing sshd's port would start a process there, and sshd would penalize the master. */
    private static final int DISCARD_PORT = 9;

    /** An unenrolled board that has left is probed only occasionally. Its next lease reveals it sooner. */
    private static final int ROUNDS_BETWEEN_CHECKS = 30;

    /** A node that has been silent for this long gets a TCP probe. Its kernel answers that without waking a process. */
    private static final int QUIET_ROUNDS = 2;
    /** A ping wakes sshd, so it is sent only once a sample is overdue, or the kernel does not answer. */
    private static final int ROUNDS_TO_A_PING = 7;

    private final Devices devices;
    private final Links links;
    private final Connector connector;
    private final AddressPlan plan;
    private final Function<InetSocketAddress, TcpProbe> tcpProbe;
    private final Timers timers = new Timers("heartbeat");
    private Map<Mac, Probe> probes = Map.of();

    private record Probe(FailureDetector failureDetector, List<TcpProbe> tcpProbes) {}

    public Heartbeat(Devices devices, Links links, Connector connector, AddressPlan plan) {
        this(devices, links, connector, plan, TcpProbe::on);
    }

    Heartbeat(
            Devices devices,
            Links links,
            Connector connector,
            AddressPlan plan,
            Function<InetSocketAddress, TcpProbe> tcpProbe) {
        this.tcpProbe = tcpProbe;
        this.devices = devices;
        this.links = links;
        this.connector = connector;
        this.plan = plan;
    }

    public void start() {
        devices.all().stream()
                .filter(device -> !device.health().isSilent())
                .forEach(device -> connector.offer(device.mac()));
        timers.every(Duration.ofSeconds(1), this::round);
    }

    void round() {
        Map<Mac, Probe> last = new HashMap<>(probes);
        Map<Mac, Probe> next = new HashMap<>();
        List<Device> all = devices.all();
        all.forEach(device -> next.put(device.mac(), probe(device, last.remove(device.mac()))));
        last.values().forEach(removed -> removed.tcpProbes().forEach(TcpProbe::wasAnswered));
        probes = next;
        all.forEach(device -> act(device, requireNonNull(next.get(device.mac())).failureDetector()));
    }

    private Probe probe(Device device, @Nullable Probe last) {
        Optional<Link> link = links.find(device.mac());
        boolean sshAnswered = links.wasHeard(device.mac());
        boolean kernelAnswered = last != null
                && last.tcpProbes().stream().filter(TcpProbe::wasAnswered).count() > 0;
        boolean sshAsked = connector.stageOf(device.mac()) != Connector.Stage.QUEUED;
        FailureDetector failureDetector = (last == null ? FailureDetector.FRESH : last.failureDetector())
                .next(sshAsked, sshAnswered, kernelAnswered);

        boolean longGone = device.enrolment() == null && failureDetector.sinceAnything() > ROUNDS_BETWEEN_CHECKS;
        if (link.isPresent()
                && (failureDetector.sinceSsh() >= ROUNDS_TO_A_PING || failureDetector.sinceAnything() > QUIET_ROUNDS)) {
            link.get().session().ping();
        }
        if ((link.isPresent() && failureDetector.sinceAnything() < QUIET_ROUNDS)
                || (longGone && failureDetector.sinceAnything() % ROUNDS_BETWEEN_CHECKS != 0)) {
            return new Probe(failureDetector, List.of());
        }
        // A firewall may drop everything but SSH.
        int port = failureDetector.sinceAnything() <= QUIET_ROUNDS + 1 ? DISCARD_PORT : NodeLogin.SSH_PORT;
        List<Ipv4> addresses = link.map(open -> List.of(open.address())).orElseGet(() -> device.addresses(plan));
        Stream<InetSocketAddress> sockets = addresses.stream().map(address -> address.atPort(port));
        return new Probe(failureDetector, sockets.map(tcpProbe).toList());
    }

    private void act(Device device, FailureDetector failureDetector) {
        Mac mac = device.mac();
        // Read in this order, so that a login that ends just now is seen as either running or linked.
        boolean loggingIn = connector.stageOf(mac) != Connector.Stage.NONE;
        boolean linked = links.find(mac).isPresent();
        Health health = failureDetector.judge(device.health(), linked || loggingIn, !linked && connector.isMoving(mac));
        if (linked && failureDetector.sinceSsh() == 0 && device.health() != Health.UP) {
            devices.setHealth(mac, Health.UP);
        } else if (linked && device.health() == Health.UP && health != Health.UP) {
            links.drop(mac);
            devices.setHealth(mac, health);
        } else if (!linked && device.isStatic()) {
            // A TCP probe cannot reach a static board.
            connector.offer(mac);
        } else if (!linked) {
            if (health != device.health()) {
                devices.changeHealth(device, health);
            }
            if (failureDetector.sinceAnything() == 0 || health == Health.UP) {
                connector.offer(mac);
            }
        }
    }

    @Override
    public void close() {
        timers.close();
    }
}
