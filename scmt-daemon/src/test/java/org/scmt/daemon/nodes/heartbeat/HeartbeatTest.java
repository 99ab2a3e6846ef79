package org.scmt.daemon.nodes.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.daemon.nodes.links.HeldLogins;
import org.scmt.daemon.nodes.links.Links;

/** A daemon that has just restarted, with more nodes than it logs in to at once. The rounds are made by hand. */
class HeartbeatTest {
    static final int NODES = 40;
    static final int AT_ONCE = 32;

    Database database;
    Devices devices;
    HeldLogins logins;
    Heartbeat heartbeat;

    @BeforeEach
    void restart(@TempDir Path root) throws IOException {
        database = Database.embedded(root);
        EventLog events = new EventLog(database);
        devices = Fixtures.devices(database, events, () -> {});
        for (int board = 1; board <= NODES; board++) {
            devices.noteLease(new Mac(board), Ipv4.parse("10.46.0." + board));
            devices.enrol(new Mac(board), "key", Facts.parse("cores 4"), address -> false);
            devices.setHealth(new Mac(board), Health.UP);
        }
        Links links = new Links();
        logins = new HeldLogins(devices, links, events);
        InetSocketAddress kernel = new InetSocketAddress(InetAddress.getLoopbackAddress(), Fixtures.freePort());
        heartbeat = new Heartbeat(devices, links, logins.connector, Fixtures.PLAN, board -> TcpProbe.on(kernel));
        heartbeat.round();
        await().until(() -> logins.underWay() == AT_ONCE);
    }

    @AfterEach
    void stop() {
        heartbeat.close();
        logins.close();
        database.close();
    }

    long upAfter(int rounds) {
        IntStream.range(0, rounds).forEach(round -> heartbeat.round());
        return devices.all().stream().filter(node -> node.health() == Health.UP).count();
    }

    @Test
    void aSlowLoginHasTheTimeOfABusyBoardAndWaitingForOneCostsNothing() {
        assertThat(upAfter(100)).isEqualTo(NODES);
        assertThat(upAfter(100)).isEqualTo(NODES - AT_ONCE);
    }

    @Test
    void nodesWhoseLoginsFailAreGivenUp() {
        logins.failFromNowOn();
        await().until(() -> upAfter(1) == 0);
    }
}
