package org.scmt.daemon.rpc.web;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.time.Duration;
import javax.net.ssl.SSLContext;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;

/** Opens the TLS ports once this machine has their address, which may need a step, a restore or a takeover. */
public final class TlsListener implements AutoCloseable {
    private final Ipv4 address;
    private final SSLContext tls;
    private final InvokedServer invoked;
    private final WebServer web;
    private final Timers timers = new Timers("remote");

    public TlsListener(Ipv4 address, SSLContext tls, InvokedServer invoked, WebServer web) {
        this.address = address;
        this.tls = tls;
        this.invoked = invoked;
        this.web = web;
    }

    public void open(EventLog events) throws IOException {
        if (tryToOpen()) {
            return;
        }
        events.add(
                EventLog.Kind.WARNING,
                EventLog.MASTER,
                "remote.address is " + address + ", which this machine does not have yet.");
        timers.every(Duration.ofSeconds(1), () -> {
            try {
                tryToOpen();
            } catch (IOException e) {
                events.add(EventLog.Kind.WARNING, EventLog.MASTER, String.valueOf(e.getMessage()));
            }
        });
    }

    private boolean tryToOpen() throws IOException {
        InetSocketAddress door = address.atPort(Protocol.TLS_PORT);
        if (address.bits() != 0 && NetworkInterface.getByInetAddress(door.getAddress()) == null) {
            return false;
        }
        // Only one attempt is made, because a port that is in use stays in use.
        timers.close();
        invoked.listenSecurely(door, tls);
        web.listen(address.atPort(Protocol.WEB_TLS_PORT), tls);
        return true;
    }

    @Override
    public void close() {
        timers.close();
    }
}
