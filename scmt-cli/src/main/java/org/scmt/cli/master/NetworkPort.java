package org.scmt.cli.master;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.DefaultRoute;
import org.scmt.api.base.Text;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;

/** A network interface of this machine. */
public record NetworkPort(String name, boolean hasCable, boolean hasDefaultRoute) {
    /** From /sys, because Java lists only the interfaces that have an address. */
    static List<NetworkPort> all(Path root) throws IOException {
        List<String> routed =
                DefaultRoute.all(root).stream().map(DefaultRoute::port).toList();
        List<NetworkPort> ports = new ArrayList<>();
        try (Stream<Path> entries = Files.list(root.resolve("sys/class/net"))) {
            for (Path entry : entries.filter(Files::isDirectory).sorted().toList()) {
                String name = entry.getFileName().toString();
                if (!name.equals("lo")) {
                    boolean cable =
                            Files.readString(entry.resolve("operstate")).strip().equals("up");
                    ports.add(new NetworkPort(name, cable, routed.contains(name)));
                }
            }
        }
        return ports;
    }

    String addresses() throws IOException {
        NetworkInterface known = NetworkInterface.getByName(name);
        return known == null
                ? ""
                : known.inetAddresses()
                        .filter(Inet4Address.class::isInstance)
                        .map(InetAddress::getHostAddress)
                        .collect(joining(", "));
    }

    /** If no interface has that name, the error lists the available ones. */
    public static NetworkPort choose(Context context, @Nullable String name, String command) throws IOException {
        List<NetworkPort> ports = NetworkPort.all(context.layout().root());
        NetworkPort port = ports.stream()
                .filter(candidate -> candidate.name().equals(name))
                .findAny()
                .orElse(null);
        if (port == null) {
            Table table = new Table("INTERFACE", "CABLE", "ADDRESSES", "NOTE");
            for (NetworkPort candidate : ports) {
                table.add(
                        candidate.name(),
                        candidate.hasCable() ? "yes" : "no",
                        candidate.addresses(),
                        candidate.hasDefaultRoute() ? "default route: not for the cluster" : "candidate");
            }
            table.print(context.screen().out());
            context.screen().flush();
            throw Refusal.badInput((name == null ? "" : "There is no interface " + Text.quote(name) + ". ")
                    + "Name the one that leads to the boards: " + command + " --interface IF");
        }

        return port;
    }
}
