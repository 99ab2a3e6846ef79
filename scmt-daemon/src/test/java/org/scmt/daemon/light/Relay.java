package org.scmt.daemon.light;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;

/** The boards' DHCP client, which speaks as a relay agent (RFC 2131) since they share one network card. */
final class Relay {
    private static final int PORT = 67;
    private static final int DISCOVER = 1;
    private static final int OFFER = 2;
    private static final int REQUEST = 3;
    private static final int ACK = 5;
    private static final int RELEASE = 7;
    private static final int OPTIONS_START = 240;
    private static final int LEASE_TIME = 51;
    private static final int MESSAGE_TYPE = 53;

    private final Ipv4 own;
    private final Ipv4 server;
    private final Wire wire;
    private final DatagramSocket socket;
    private final Map<Mac, Board> plugged = new HashMap<>();
    private final Map<Board, Deadline> due = new HashMap<>();
    private final Random random = new Random(1);
    private final Timers timers = new Timers("dhcp");

    Relay(Ipv4 own, Ipv4 server, Wire wire) throws IOException {
        this.own = own;
        this.server = server;
        this.wire = wire;
        socket = new DatagramSocket(own.atPort(PORT));
        timers.every(Duration.ofMillis(100), this::ask);
        new Thread(this::listen).start();
    }

    /** Boards that get power together boot within a few seconds of each other. */
    synchronized void plug(Board board) {
        plugged.put(board.mac(), board);
        due.put(board, between(0, 3000));
    }

    synchronized void unplug(Board board) {
        plugged.remove(board.mac());
        due.remove(board);
        wire.move(board, null);
    }

    /** As 'networkctl reconfigure' does, a moment after the step has reported. */
    void startOver(Board board) {
        timers.after(Duration.ofMillis(200), () -> release(board));
    }

    private synchronized void release(Board board) {
        if (board.address != null) {
            send(board, RELEASE, board.address);
        }
        wire.move(board, null);
        due.replace(board, Deadline.now());
    }

    private synchronized void ask() {
        due.replaceAll((board, deadline) -> {
            if (!deadline.hasPassed()) {
                return deadline;
            }
            send(board, board.address == null ? DISCOVER : REQUEST, board.address);
            return between(3000, 5000);
        });
    }

    private Deadline between(int fromMillis, int toMillis) {
        return Deadline.after(Duration.ofMillis(random.nextInt(fromMillis, toMillis)));
    }

    private void send(Board board, int type, Ipv4 address) {
        ByteBuffer message = ByteBuffer.allocate(300)
                .put(new byte[] {1, 1, 6, 1})
                .putInt(board.mac().hashCode())
                .putInt(12, type == RELEASE ? (int) address.bits() : 0)
                .putInt(24, (int) own.bits())
                .putLong(28, board.mac().bits() << 16)
                .position(OPTIONS_START - 4)
                .putInt(0x63825363)
                .put(new byte[] {MESSAGE_TYPE, 1, (byte) type});
        if (type == REQUEST) {
            message.put(new byte[] {50, 4}).putInt((int) address.bits());
        }
        message.put((byte) 255);
        try {
            socket.send(new DatagramPacket(message.array(), message.capacity(), server.atPort(PORT)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void listen() {
        try {
            while (true) {
                DatagramPacket packet = new DatagramPacket(new byte[1500], 1500);
                socket.receive(packet);
                hear(ByteBuffer.wrap(packet.getData()));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private synchronized void hear(ByteBuffer message) {
        Board board = plugged.get(new Mac(message.getLong(28) >>> 16));
        if (board == null) {
            return;
        }
        Ipv4 given = new Ipv4(Integer.toUnsignedLong(message.getInt(16)));
        switch (message.get(valueOf(MESSAGE_TYPE, message))) {
            case OFFER -> send(board, REQUEST, given);
            case ACK -> {
                wire.move(board, given);
                due.put(board, Deadline.after(Duration.ofSeconds(message.getInt(valueOf(LEASE_TIME, message)) / 2)));
            }
            default -> wire.move(board, null);
        }
    }

    private static int valueOf(int option, ByteBuffer message) {
        int at = OPTIONS_START;
        while (message.get(at) != option) {
            at += 2 + Byte.toUnsignedInt(message.get(at + 1));
        }
        return at + 2;
    }
}
