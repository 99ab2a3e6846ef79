package org.scmt.daemon.rpc;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.scmt.daemon.base.BaseArea;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.daemon.rpc.router.TokenActions;
import org.scmt.daemon.rpc.web.TlsListener;
import org.scmt.daemon.rpc.web.WebServer;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.server.InvokedServer;

/** Builds the router, to which the other areas add their handlers, and opens the ports. */
public record RpcArea(BaseArea base, Tokens tokens, BrowserSessions sessions, Router router) {
    public static RpcArea build(BaseArea base) throws IOException {
        Tokens tokens = new Tokens(base.layout(), base.database());
        BrowserSessions sessions = new BrowserSessions(tokens, base.database());
        Router router = new Router(tokens, base.events());
        new TokenActions(tokens, sessions, base.currentSettings()).addTo(router);
        return new RpcArea(base, tokens, sessions, router);
    }

    /** To be called once every handler has been added. */
    public void listen() throws IOException {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        base.own(new InvokedServer(new InetSocketAddress(loopback, Protocol.PORT), router));
        WebServer web = base.own(new WebServer(router, tokens, sessions));
        web.listen(new InetSocketAddress(loopback, Protocol.WEB_PORT), null);
        TlsListener remote = base.own(new TlsListener(base.layout(), router, web));
        base.currentSettings().keepApplied(() -> remote.listenOn(base.settings().remoteAddress()));
    }
}
