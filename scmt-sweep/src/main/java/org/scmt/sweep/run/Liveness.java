package org.scmt.sweep.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.net.ExtendedSocketOptions;

/**
 * Notices a node that is gone. Only its kernel is asked, so a job may be silent for days and its worker may be
 * stopped.
 */
final class Liveness {
    /** The pause between them doubles from 0.2 s, so this many take about half a minute. */
    private static final int MAX_RETRANSMISSIONS = 7;

    private Liveness() {}

    static void watch(Socket socket) throws IOException {
        socket.setKeepAlive(true);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, 15);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, 5);
        socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, 6);
    }

    /** Keep-alive rests while data is under way. Linux then tries for 15 minutes, and Java cannot shorten that. */
    static List<Socket> unanswered(Collection<Socket> sockets) {
        try (Stream<String> table = Files.lines(Path.of("/proc/net/tcp"))) {
            Set<String> stuck = stuck(table);
            return sockets.stream()
                    .filter(socket -> !stuck.isEmpty() && stuck.contains(endsOf(socket)))
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            return List.of();
        }
    }

    static Set<String> stuck(Stream<String> table) {
        return table.skip(1)
                .map(row -> row.strip().split(" +", -1))
                .filter(fields -> Long.parseLong(fields[6], 16) >= MAX_RETRANSMISSIONS)
                .map(fields -> fields[1] + " " + fields[2])
                .collect(Collectors.toSet());
    }

    /** As the kernel's table spells them. */
    static String endsOf(Socket socket) {
        return end(socket.getLocalAddress(), socket.getLocalPort()) + " "
                + end(socket.getInetAddress(), socket.getPort());
    }

    private static String end(InetAddress address, int port) {
        int number = ByteBuffer.wrap(address.getAddress())
                .order(ByteOrder.nativeOrder())
                .getInt();
        return String.format("%08X:%04X", number, port);
    }
}
