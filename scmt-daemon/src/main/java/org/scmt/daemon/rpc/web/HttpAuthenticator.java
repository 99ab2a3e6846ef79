package org.scmt.daemon.rpc.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.sun.net.httpserver.HttpsExchange;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.invoked.Refusal;

/** Identifies a request's caller: a program with a token, or a browser that has logged in. */
record HttpAuthenticator(Tokens tokens, BrowserSessions sessions) {
    private static final String COOKIE = "scmt-visit";
    private static final Pattern SESSION = Pattern.compile("(?:^|;\\s*)" + COOKIE + "=(\\p{XDigit}+)");
    private static final String BEARER = "Bearer ";
    private static final int MAX_FORM_BYTES = 1024;

    Optional<Caller> callerOf(Exchange exchange) {
        String authorization = exchange.header("Authorization");
        if (authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())) {
            return tokens.callerOf(authorization.substring(BEARER.length()).strip());
        }
        Optional<Caller> visitor = sessionOf(exchange).flatMap(sessions::callerOf);
        // A browser adds the cookie to requests from any page, and sends it to this host's other ports. So the cookie
        // alone gives read-only access. The key in the header comes from the dashboard's own storage.
        boolean ownPage =
                sessionOf(exchange).equals(Optional.of(BrowserSessions.cookieFor(exchange.header("X-Scmt-Dashboard"))))
                        && !isFromElsewhere(exchange);
        if (visitor.isPresent() && !exchange.isGet() && !ownPage) {
            throw new Refusal(Refusal.Code.DENIED, "A change must come from the dashboard itself, or carry a token.");
        }
        return visitor.map(caller -> ownPage ? caller : new Caller(caller.name(), Role.VIEWER, null));
    }

    void logIn(Exchange exchange) throws IOException {
        String code = exchange.query().get("code");
        if (!exchange.isPost() && (code == null || !exchange.isGet())) {
            DashboardFiles.login(exchange, 200, whyLoggedOut(exchange));
            return;
        }
        Optional<Caller> caller = exchange.isPost()
                ? byForm(exchange)
                : sessions.redeem(requireNonNull(code))
                        .filter(invited -> invited.role().covers(Role.VIEWER));
        if (caller.isPresent()) {
            String key = sessions.begin(caller.get());
            exchange.with("Set-Cookie", cookie(exchange, BrowserSessions.cookieFor(key), BrowserSessions.LIFE))
                    .redirect("/#key=" + key);
        } else if (exchange.isGet() && callerOf(exchange).isPresent()) {
            exchange.redirect("/");
        } else {
            String complaint = exchange.isPost()
                    ? "The daemon does not know that token."
                    : "That link has been used, or is too old.";
            DashboardFiles.login(exchange, 401, complaint);
        }
    }

    /** A browser deletes an expired cookie, so then only the page can report that there was a login. */
    String whyLoggedOut(Exchange exchange) {
        return callerOf(exchange).isEmpty()
                        && (sessionOf(exchange).isPresent() || exchange.query().containsKey("ended"))
                ? "Your login has ended: it was 30 days old, you logged out, or its token was revoked."
                : "";
    }

    private Optional<Caller> byForm(Exchange exchange) throws IOException {
        String token =
                Exchange.form(new String(exchange.body(MAX_FORM_BYTES), UTF_8)).getOrDefault("token", "");
        return tokens.callerOf(token.strip())
                .filter(caller -> caller.role().covers(Role.VIEWER) && !isFromElsewhere(exchange));
    }

    void logOut(Exchange exchange) throws IOException {
        sessionOf(exchange).ifPresent(sessions::end);
        exchange.with("Set-Cookie", cookie(exchange, "", Duration.ZERO)).send(200, Exchange.JSON, "[]\n");
    }

    /** Behind a proxy the Host header may differ, so the browser's own Sec-Fetch-Site header is checked first. */
    private static boolean isFromElsewhere(Exchange exchange) {
        String site = exchange.header("Sec-Fetch-Site");
        String origin = exchange.header("Origin");
        return site.isEmpty()
                ? !origin.isEmpty() && !origin.endsWith("://" + exchange.header("Host"))
                : !site.equals("same-origin");
    }

    private static Optional<String> sessionOf(Exchange exchange) {
        return SESSION.matcher(exchange.header("Cookie"))
                .results()
                .map(match -> match.group(1))
                .findFirst();
    }

    private static String cookie(Exchange exchange, String value, Duration life) {
        return COOKIE + "=" + value + "; Path=/; HttpOnly; SameSite=Lax; Max-Age=" + life.toSeconds()
                + (exchange.http() instanceof HttpsExchange ? "; Secure" : "");
    }
}
