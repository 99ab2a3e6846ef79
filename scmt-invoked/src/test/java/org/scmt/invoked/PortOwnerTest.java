package org.scmt.invoked;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PortOwnerTest {
    static final InetSocketAddress DOOR = new InetSocketAddress(InetAddress.getLoopbackAddress(), 7268);
    static final String LOOPBACK = "0100007F:1C64";
    static final String STUDENT = "20001";

    @TempDir
    Path proc;

    /** From addresses and owners, in turn. */
    PortOwner listening(String table, String... sockets) throws IOException {
        StringBuilder text = new StringBuilder("  sl  local_address rem_address   st tx_queue rx_queue\n");
        for (int at = 0; at < sockets.length; at += 2) {
            text.append("   0: %s 00000000:0000 0A 00000000:00000000 00:00000000 00000000 %5s        0 109 1\n"
                    .formatted(sockets[at], sockets[at + 1]));
        }
        Files.createDirectories(proc.resolve("self"));
        Files.writeString(Files.createDirectories(proc.resolve("net")).resolve(table), text);
        return new PortOwner(proc);
    }

    @Test
    void aUserWhoHasTakenThePortIsRefused() {
        assertThatThrownBy(() ->
                        listening("tcp6", "0".repeat(32) + ":1C64", STUDENT).requireTrusted(DOOR))
                .hasMessageContaining(STUDENT);
        assertThatThrownBy(() -> listening("tcp", LOOPBACK, STUDENT).requireTrusted(DOOR))
                .hasMessageContaining(STUDENT);
        assertThatThrownBy(() -> listening("tcp", "00000000:1C64", STUDENT).requireTrusted(DOOR))
                .hasMessageContaining(STUDENT);
    }

    @Test
    void soIsOneWhoHasLetGoOfItAfterTakingTheCall() {
        assertThatThrownBy(() -> listening("tcp").requireTrusted(DOOR)).hasMessageContaining("nothing listens");
    }

    @Test
    void aUsersOtherSocketsDoNotShutAServiceOut() {
        assertThatCode(() -> listening("tcp", "0200007F:1C64", STUDENT, "0100007F:1C65", STUDENT, LOOPBACK, "105")
                        .requireTrusted(DOOR))
                .doesNotThrowAnyException();
    }

    @Test
    void theKernelsOwnTableIsRead() throws IOException {
        InetSocketAddress address;
        try (ServerSocket own = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) own.getLocalSocketAddress();
            PortOwner.HERE.requireTrusted(address);
        }
        assertThatThrownBy(() -> PortOwner.HERE.requireTrusted(address)).hasMessageContaining("nothing listens");
    }
}
