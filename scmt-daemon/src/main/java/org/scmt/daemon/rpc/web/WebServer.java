package org.scmt.daemon.rpc.web;

import com.sun.net.httpserver.HttpServer;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves HTTP with the JDK's own server. Nothing but the login is answered without a token. */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final int THREADS = 32;

    private final HttpAuthenticator authenticator;
    private final ApiHandler api;
    private final ExecutorService threads = Timers.pool("web", THREADS);
    private final List<HttpServer> servers = new CopyOnWriteArrayList<>();

    static {
        // The JDK's server reads its limits only from system properties. Times are in seconds.
        Map.of(
                        "sun.net.httpserver.nodelay", "true",
                        "sun.net.httpserver.maxReqTime", "15",
                        "sun.net.httpserver.maxRspTime", "900",
                        "sun.net.httpserver.timerMillis", "5000",
                        "sun.net.httpserver.drainAmount", "16777216",
                        "sun.net.httpserver.maxReqHeaderSize", "32768",
                        "jdk.httpserver.maxConnections", "512")
                .forEach(System::setProperty);
    }

    public WebServer(Router router, Tokens tokens, BrowserSessions sessions) {
        this.authenticator = new HttpAuthenticator(tokens, sessions);
        this.api = new ApiHandler(router);
    }

    /** Without TLS, the address must be loopback. Returns the bound address. */
    public InetSocketAddress listen(InetSocketAddress address, @Nullable SSLContext tls) throws IOException {
        // An HttpServer that fails to bind cannot be freed, and a TLS port is tried again and again.
        try (ServerSocket trial = new ServerSocket()) {
            trial.bind(address);
        } catch (IOException e) {
            throw new IOException(
                    "Cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage()
                            + ".",
                    e);
        }
        HttpServer server = tls == null ? HttpServer.create() : secure(tls);
        server.bind(address, 0);
        server.createContext("/", http -> {
            answer(new Exchange(http));
            // Skipped after an exception: the connection is then dropped, so a partial response never looks whole.
            http.close();
        });
        server.setExecutor(threads);
        server.start();
        servers.add(server);
        return server.getAddress();
    }

    /** Also ends their connections. */
    void closeTlsPorts() {
        servers.stream().filter(HttpsServer.class::isInstance).forEach(server -> server.stop(0));
        servers.removeIf(HttpsServer.class::isInstance);
    }

    private static HttpServer secure(SSLContext tls) throws IOException {
        HttpsServer server = HttpsServer.create();
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        return server;
    }

    private void answer(Exchange exchange) throws IOException {
        try {
            route(exchange);
        } catch (Refusal refusal) {
            exchange.refuse(
                    switch (refusal.code()) {
                        case BAD_PACKET, BAD_INPUT -> 400;
                        case DENIED -> 403;
                        case ENDS_JOBS -> 409;
                        case GONE -> 410;
                        case BUSY -> 503;
                        case FAILED -> 500;
                    },
                    refusal);
        } catch (RuntimeException e) {
            if (e instanceof UncheckedIOException gone && exchange.hasBegun()) {
                throw new IOException("the client has disconnected", gone);
            }
            LOG.error("A web request failed", e);
            exchange.refuse(500, Refusal.failed("The daemon hit an error. See: journalctl -u scmtd"));
        }
    }

    private void route(Exchange exchange) throws IOException {
        if (exchange.path().equals("/login")) {
            authenticator.logIn(exchange);
            return;
        }
        Caller caller = authenticator
                .callerOf(exchange)
                .filter(known -> known.role().covers(Role.VIEWER))
                .orElse(null);
        if (caller == null) {
            turnAway(exchange.with("WWW-Authenticate", "Bearer"));
        } else if (exchange.path().equals("/logout") && exchange.isPost()) {
            authenticator.logOut(exchange);
        } else if (!api.serve(exchange, caller) && !(exchange.isGet() && DashboardFiles.serve(exchange))) {
            exchange.refuse(404, Refusal.badInput("There is no such path. See: " + Endpoint.BASE + "openapi.json"));
        }
    }

    private void turnAway(Exchange exchange) throws IOException {
        if (exchange.path().equals("/")) {
            DashboardFiles.login(exchange, 401, authenticator.whyLoggedOut(exchange));
        } else {
            exchange.refuse(
                    401, new Refusal(Refusal.Code.DENIED, "Send a token, in the header Authorization: Bearer TOKEN."));
        }
    }

    @Override
    public void close() {
        servers.forEach(server -> server.stop(0));
        threads.shutdown();
    }
}
