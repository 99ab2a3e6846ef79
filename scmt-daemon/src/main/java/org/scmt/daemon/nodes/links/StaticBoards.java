package org.scmt.daemon.nodes.links;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.config.Credential;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.remote.shell.Result;
import org.scmt.daemon.remote.shell.Scripts;
import org.scmt.daemon.remote.ssh.ProxyPort;
import org.scmt.daemon.remote.ssh.Ssh;

/** Switches an approved board with a static address to DHCP. From its first lease on, it joins like any other. */
final class StaticBoards {
    private static final Duration TIME_TO_REBOOT = Duration.ofMinutes(3);

    private final Ssh ssh;
    private final Keyring keyring;
    private final Scripts scripts;
    private final Devices devices;
    private final Settings.Cluster cluster;
    private final Map<Mac, Deadline> rebooting = new HashMap<>();

    StaticBoards(Ssh ssh, Keyring keyring, Scripts scripts, Devices devices, Settings.Cluster cluster) {
        this.ssh = ssh;
        this.keyring = keyring;
        this.scripts = scripts;
        this.devices = devices;
        this.cluster = cluster;
    }

    /** Returns why the board still has no link. */
    LoginFailure adopt(Device device, Set<Credential> refused) {
        String has = "It has the static address " + device.lease();
        if (device.isPending()) {
            String adopt = "run 'scmt approve " + device.mac() + "' to switch it to DHCP and adopt it";
            String ignore =
                    device.enrolment() == null ? ", or 'scmt remove-device " + device.mac() + "' to ignore it" : "";
            return LoginFailure.unapproved(has + ", or a lease from another DHCP server", adopt + ignore + ".");
        }
        try {
            Result result = switchToDhcp(device, refused);
            return result.passed()
                    ? LoginFailure.passing("It has been switched to DHCP", "wait for its reboot.")
                    : LoginFailure.lasting(has + ", and " + result.lastLine(), "set its card to DHCP by hand.");
        } catch (LoginFailure failure) {
            return failure.needsAdmin() ? failure : silent(has);
        } catch (IOException e) {
            return silent(has);
        }
    }

    private static LoginFailure silent(String has) {
        return LoginFailure.lasting(
                has + ", where SSH does not answer", "check that it is on, or set its card to DHCP by hand.");
    }

    /** One board at a time, because the master may need the same temporary address to reach two boards. */
    private synchronized Result switchToDhcp(Device device, Set<Credential> refused) throws LoginFailure, IOException {
        Mac mac = device.mac();
        rebooting.values().removeIf(Deadline::hasPassed);
        if (rebooting.containsKey(mac)) {
            return Result.QUIET_SUCCESS;
        }
        Ipv4 address = requireNonNull(device.lease());
        String own = neighbourOf(address).toString();
        List<String> proxy = new ArrayList<>(List.of("unshare", "--net"));
        proxy.addAll(Scripts.bash(
                scripts.reachStatic(), cluster.networkInterface(), mac.toString(), address.toString(), own));
        try (ProxyPort port = new ProxyPort(proxy);
                FirstLogin.Root root =
                        new FirstLogin(ssh, keyring, scripts, mac, port.address()).open(device.wasNode(), refused)) {
            Result result = root.run(Scripts.bash(scripts.useDhcp(), mac.toString()));
            if (result.passed()) {
                rebooting.put(mac, Deadline.after(TIME_TO_REBOOT));
            }
            return result;
        }
    }

    /** Returns the nearest unused address. The board's netmask is unknown, so that is likeliest to be in its subnet. */
    private Ipv4 neighbourOf(Ipv4 address) {
        Set<Ipv4> used = devices.all().stream()
                .flatMap(device -> Stream.concat(
                        Stream.ofNullable(device.lease()), device.addresses(cluster.addresses()).stream()))
                .collect(Collectors.toSet());
        return IntStream.range(1, 1 << 16)
                .mapToObj(lowBits -> address.plus((address.bits() ^ lowBits) - address.bits()))
                .filter(near -> !near.toString().matches(".*\\.(0|255)"))
                .filter(near ->
                        !used.contains(near) && !near.equals(cluster.addresses().master()))
                .findFirst()
                .orElseThrow();
    }
}
