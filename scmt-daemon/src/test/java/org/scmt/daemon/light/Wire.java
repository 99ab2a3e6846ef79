package org.scmt.daemon.light;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.scmt.api.base.Ipv4;

/** Gives boards their addresses, as local routes. The kernel drops what is sent to any other, as a dead cable would. */
final class Wire {
    private final Map<Ipv4, Board> boards = new ConcurrentHashMap<>();
    private final PrintWriter ip;

    Wire() throws IOException {
        ip = new PrintWriter(
                new ProcessBuilder("ip", "-force", "-batch", "-")
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start()
                        .getOutputStream(),
                true,
                UTF_8);
    }

    Board at(Ipv4 address) {
        return boards.get(address);
    }

    /** To null takes its address away. */
    synchronized void move(Board board, Ipv4 address) {
        if (Objects.equals(board.address, address)) {
            return;
        }
        if (board.address != null && boards.remove(board.address, board)) {
            ip.println("route delete local " + board.address + " dev lo");
        }
        board.address = address;
        if (address != null) {
            boards.put(address, board);
            ip.println("route replace local " + address + " dev lo");
        }
    }
}
