package org.scmt.invoked;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringTokenizer;

/** Finds which user listens on a local port. While a server is down, any user can take its port. */
public record PortOwner(Path proc) {
    public static final PortOwner HERE = new PortOwner(Path.of("/proc"));

    /** Debian gives lower UIDs to root and to services. */
    private static final int FIRST_PERSON = 1000;

    /** Throws unless root, a service or the caller owns the port. Call it after connecting, before sending. */
    public void requireTrusted(InetSocketAddress server) throws IOException {
        List<Long> owners = owners("net/tcp", server);
        if (owners.isEmpty()) {
            owners = owners("net/tcp6", server);
        }
        if (owners.isEmpty()) {
            throw new IOException("nothing listens on port " + server.getPort() + " any more");
        }
        for (long owner : owners) {
            if (owner >= FIRST_PERSON && owner != (Integer) Files.getAttribute(proc.resolve("self"), "unix:uid")) {
                throw new IOException("port " + server.getPort() + " is held by a program of the user with id " + owner
                        + ", so nothing was sent to it; find it with 'sudo ss -ltnp', and end it");
            }
        }
    }

    /** The kernel lists the listening sockets first. */
    private List<Long> owners(String table, InetSocketAddress server) throws IOException {
        List<Long> owners = new ArrayList<>();
        if (!Files.exists(proc.resolve(table))) {
            return owners;
        }
        try (BufferedReader lines = Files.newBufferedReader(proc.resolve(table))) {
            lines.readLine();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                // Its number, address, port, the peer's address and port, state, five figures, and the user.
                List<String> fields = new ArrayList<>();
                for (StringTokenizer words = new StringTokenizer(line, " :"); words.hasMoreTokens(); ) {
                    fields.add(words.nextToken());
                }
                if (!fields.get(5).equals("0A")) {
                    break;
                }
                if (Integer.parseInt(fields.get(2), 16) == server.getPort()) {
                    InetAddress address = addressOf(fields.get(1));
                    if (address.isAnyLocalAddress() || address.equals(server.getAddress())) {
                        owners.add(Long.parseLong(fields.get(11)));
                    }
                }
            }
        }
        return owners;
    }

    private static InetAddress addressOf(String hex) throws UnknownHostException {
        ByteBuffer bytes = ByteBuffer.allocate(hex.length() / 2).order(ByteOrder.nativeOrder());
        for (int at = 0; at < hex.length(); at += 8) {
            bytes.putInt(HexFormat.fromHexDigits(hex, at, at + 8));
        }
        return InetAddress.getByAddress(bytes.array());
    }
}
