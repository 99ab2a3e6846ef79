package org.scmt.daemon.nodes.links;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.AddressPlan;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.remote.shell.PacketListener;
import org.scmt.daemon.remote.shell.Scripts;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Detects devices that send ARP packets on the cluster's interface without a lease. */
public final class ArpListener implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ArpListener.class);

    /** A board may use its new address before the DHCP hook has reported it. */
    private static final Duration TIME_FOR_LEASE = Duration.ofSeconds(10);

    /** An NTP client that gets no answer retries at least this often. */
    private static final Duration LONGEST_SILENCE = Duration.ofHours(1);

    private static final Duration BETWEEN_STARTS = Duration.ofSeconds(2);

    private final Scripts scripts;
    private final Settings.Cluster cluster;
    private final Devices devices;
    private final Connector connector;
    private final Timers reader = new Timers("arp");
    private final Timers later = new Timers("arp-heard");

    private final Map<Mac, Deadline> silences = new ConcurrentHashMap<>();

    public ArpListener(Scripts scripts, Settings.Cluster cluster, Devices devices, Connector connector) {
        this.scripts = scripts;
        this.cluster = cluster;
        this.devices = devices;
        this.connector = connector;
    }

    /** Does nothing on a shared network, where the other devices do not belong to the cluster. */
    public void start() {
        if (cluster.addresses().reserves() && !cluster.allowDefaultRoute()) {
            reader.every(BETWEEN_STARTS, this::listen);
        }
        later.every(Duration.ofMinutes(1), this::forgetSilent);
    }

    private void forgetSilent() {
        List<Mac> macs =
                devices.all().stream().filter(Device::isStatic).map(Device::mac).toList();
        silences.keySet().retainAll(macs);
        macs.stream()
                .filter(mac -> silences.computeIfAbsent(mac, first -> Deadline.after(LONGEST_SILENCE))
                        .hasPassed())
                .forEach(devices::forgetStatic);
    }

    private void listen() {
        try {
            PacketListener.listen(scripts.hearArp(), cluster.networkInterface(), this::consider);
        } catch (IOException e) {
            LOG.warn("Cannot listen for boards with a static address: {}", e.getMessage());
        }
    }

    private void consider(String line) {
        String address = StringUtils.substringAfter(line, " ");
        Optional<Mac> sender = Mac.tryParse(StringUtils.substringBefore(line, " "));
        sender.ifPresent(silences::remove);
        sender.filter(mac -> couldBeStatic(address) && devices.isUnexplained(mac, Ipv4.parse(address)))
                .ifPresent(mac -> noteLater(mac, Ipv4.parse(address)));
    }

    /** In that time a new board can get a lease, move to its own address and begin to reboot. It is then no news. */
    private void noteLater(Mac mac, Ipv4 address) {
        Supplier<Optional<?>> known = () -> devices.find(mac).map(device -> device.addresses(cluster.addresses()));
        Optional<?> before = known.get();
        later.after(TIME_FOR_LEASE, () -> {
            if (known.get().equals(before) && devices.hear(mac, address)) {
                connector.tryNow(mac, false);
            }
        });
    }

    /** A DHCP client without a lease uses 0.0.0.0 or 169.254.x.x, and the other master is not a board. */
    private boolean couldBeStatic(String address) {
        AddressPlan plan = cluster.addresses();
        return !address.matches("(0|169\\.254|127|2(2[4-9]|[3-5][0-9]))\\..*")
                && !plan.master().toString().equals(address)
                && !plan.ownAddresses().contains(Ipv4.parse(address));
    }

    @Override
    public void close() {
        reader.close();
        later.close();
    }
}
