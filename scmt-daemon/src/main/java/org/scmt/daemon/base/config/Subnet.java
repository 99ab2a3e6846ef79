package org.scmt.daemon.base.config;

import java.io.UncheckedIOException;
import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

public record Subnet(Ipv4 address, int prefix) {
    private static final Pattern CIDR = Pattern.compile("([0-9.]+) ?/ ?([89]|1[0-9]|2[0-8])");

    public static Subnet parse(String text) {
        Matcher parts = CIDR.matcher(text.strip());
        if (!parts.matches()) {
            throw Refusal.badInput(Text.quote(text) + " is not a network from /8 to /28, such as 10.46.0.0/16.");
        }
        Subnet typed = new Subnet(Ipv4.parse(parts.group(1)), Integer.parseInt(parts.group(2)));
        Subnet meant = around(typed.address, typed.prefix);
        if (!meant.equals(typed)) {
            throw Refusal.badInput(typed + " is an address inside a network. Did you mean " + meant + "?");
        }
        return typed;
    }

    /** An address and its network. */
    record HostInSubnet(Ipv4 address, Subnet network) {}

    /** A failure is not reported as bad settings: at boot the address may come late, and the daemon is restarted. */
    static HostInSubnet memberOf(String port) {
        try {
            return Stream.ofNullable(NetworkInterface.getByName(port))
                    .flatMap(found -> found.getInterfaceAddresses().stream())
                    .filter(own -> own.getAddress() instanceof Inet4Address)
                    .map(own -> {
                        Ipv4 address = Ipv4.parse(own.getAddress().getHostAddress());
                        return new HostInSubnet(address, around(address, own.getNetworkPrefixLength()));
                    })
                    .findFirst()
                    .orElseThrow(
                            () -> Refusal.failed(
                                    port
                                            + " has no address, which dhcp.server external needs. Give it one, or set cluster.base-address."));
        } catch (SocketException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Subnet around(Ipv4 host, int prefix) {
        return new Subnet(new Ipv4(host.bits() & new Subnet(host, prefix).mask().bits()), prefix);
    }

    public long size() {
        return 1L << (32 - prefix);
    }

    public Ipv4 mask() {
        return new Ipv4((1L << 32) - size());
    }

    /** Whether a host may have that address: the first and the last are not for hosts. */
    public boolean hasHost(Ipv4 host) {
        long offset = host.bits() - address.bits();
        return offset > 0 && offset < size() - 1;
    }

    @Override
    public String toString() {
        return address + "/" + prefix;
    }
}
