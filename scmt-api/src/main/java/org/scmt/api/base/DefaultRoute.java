package org.scmt.api.base;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** One of this machine's IPv4 default routes. */
public record DefaultRoute(String port, Ipv4 gateway) {
    private static final String ANY = "00000000";

    /** The kernel lists a route's interface, destination and gateway first, and its mask eighth, in little-endian hex. */
    public static List<DefaultRoute> all(Path root) throws IOException {
        return Files.readAllLines(root.resolve("proc/net/route")).stream()
                .map(line -> line.split("\\s+", -1))
                .filter(route -> route[1].equals(ANY) && route[7].equals(ANY))
                .map(route -> new DefaultRoute(route[0], address(route[2])))
                .toList();
    }

    private static Ipv4 address(String hex) {
        return new Ipv4(Integer.toUnsignedLong(Integer.reverseBytes(Integer.parseUnsignedInt(hex, 16))));
    }
}
