package org.scmt.daemon.rpc.web;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Layout;
import org.scmt.daemon.rpc.access.Certificate;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.server.InvokedServer;
import org.scmt.invoked.server.Service;

/** Keeps the TLS ports on remote.address. The address may come only with a step, a restore or a takeover. */
public final class TlsListener implements AutoCloseable {
    private final Layout layout;
    private final Service service;
    private final WebServer web;
    private @Nullable SSLContext tls;
    private @Nullable InvokedServer invoked;
    private Optional<Ipv4> listening = Optional.empty();

    public TlsListener(Layout layout, Service service, WebServer web) {
        this.layout = layout;
        this.service = service;
        this.web = web;
    }

    /** Opens, moves or closes the ports. If it refuses, they are closed. */
    public synchronized void listenOn(Optional<Ipv4> address) {
        if (address.equals(listening)) {
            return;
        }
        close();
        try {
            if (address.isPresent()) {
                open(address.get());
                listening = address;
            }
        } catch (IOException e) {
            close();
            throw Refusal.failed("remote.address is not in use. " + e.getMessage());
        }
    }

    private void open(Ipv4 address) throws IOException {
        InetSocketAddress door = address.atPort(Protocol.TLS_PORT);
        if (address.bits() != 0 && NetworkInterface.getByInetAddress(door.getAddress()) == null) {
            throw Refusal.failed("remote.address is " + address + ", which this machine does not have yet.");
        }
        if (tls == null) {
            tls = Certificate.load(layout);
        }
        // A server of its own, so that closing it ends the connections from other machines, and no others.
        invoked = new InvokedServer(door, service, tls);
        web.listen(address.atPort(Protocol.WEB_TLS_PORT), tls);
    }

    @Override
    public synchronized void close() {
        if (invoked != null) {
            invoked.close();
            invoked = null;
            web.closeTlsPorts();
        }
        listening = Optional.empty();
    }
}
