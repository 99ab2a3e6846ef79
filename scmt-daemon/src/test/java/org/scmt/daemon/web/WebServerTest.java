package org.scmt.daemon.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.Layout;
import org.scmt.daemon.access.Role;
import org.scmt.daemon.access.Tokens;
import org.scmt.daemon.access.Visits;
import org.scmt.daemon.actions.EventActions;
import org.scmt.daemon.actions.MarkActions;
import org.scmt.daemon.actions.Router;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.events.EventLog;

/** The real server and router, with one action that reads and one that changes. */
class WebServerTest {
    final HttpClient client = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    @TempDir
    Path root;

    Database database;
    Tokens tokens;
    Visits visits;
    WebServer server;
    String site;
    String admin;

    @BeforeEach
    void start() throws IOException {
        database = Database.embedded(root.resolve("database"));
        EventLog events = new EventLog(database);
        tokens = new Tokens(new Layout(root), database);
        visits = new Visits(tokens);
        Router router = new Router(tokens, events);
        new EventActions(events).addTo(router);
        new MarkActions(null, null, null, null, events).addTo(router);
        server = new WebServer(router, tokens, visits);
        site = "http://127.0.0.1:"
                + server.listen(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), null)
                        .getPort();
        admin = tokens.create("ada", Role.ADMIN).token();
        events.add(EventLog.Kind.WARNING, null, "one");
        events.add(EventLog.Kind.WARNING, null, "two");
    }

    @AfterEach
    void stop() {
        server.close();
        database.close();
    }

    /** With no body, it is a GET. */
    HttpResponse<String> ask(String path, String body, String... headers) throws Exception {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(site + path)).header("Accept", "*/*");
        return client.send(
                (headers.length == 0 ? request : request.headers(headers))
                        .method(
                                body == null ? "GET" : "POST",
                                HttpRequest.BodyPublishers.ofString(Objects.toString(body, "")))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    int status(String path, String body, String token) throws Exception {
        return ask(path, body, "Authorization", "Bearer " + token).statusCode();
    }

    @Test
    void everyRouteNeedsATokenThatMayLook() throws Exception {
        String hook = Files.readString(new Layout(root).hookToken()).strip();
        for (String path : Stream.concat(
                        Endpoint.ALL.stream().map(Endpoint::path),
                        Stream.of("/", "/app.js", "/metrics", "/api/v1/query", "/logout"))
                .toList()) {
            assertThat(List.of(ask(path, null).statusCode(), status(path, "{}", "wrong"), status(path, null, hook)))
                    .as(path)
                    .containsOnly(401);
        }
    }

    @Test
    void faultsHaveTheirStatus() throws Exception {
        assertThat(ask("/api/v1/events?last=1", null, "Authorization", "bearer " + admin)
                        .body())
                .contains("two")
                .doesNotContain("one\"");
        assertThat(status(
                        "/api/v1/drain",
                        "{\"nodes\":\"x\"}",
                        tokens.create(null, Role.VIEWER).token()))
                .isEqualTo(403);
        assertThat(status("/api/v1/drain?nodes=x", null, admin)).isEqualTo(405);
        assertThat(List.of(
                        status("/api/v1/events?follow=true", null, admin),
                        status("/api/v1/events?last=x", null, admin),
                        status("/api/v1/drain", "[", admin),
                        status("/api/v1/drain", " ".repeat(2_000_000), admin)))
                .containsOnly(400);
        assertThat(List.of(
                        status("/%2e%2e/simplelogger.properties", null, admin),
                        status("/pages/../app.js", null, admin),
                        status("/none.js", null, admin)))
                .containsOnly(404);
    }

    @Test
    void aLinkWorksOnceAndItsCookieAloneChangesNothing() throws Exception {
        String link = "/login?code=" + visits.invite(tokens.callerOf(admin).orElseThrow());
        HttpHeaders login = ask(link, null).headers();
        String cookie = login.firstValue("Set-Cookie").orElseThrow();
        String key = login.firstValue("Location").orElseThrow().replace("/#key=", "");
        assertThat(cookie).doesNotContain(key);
        assertThat(ask("/logout", "", "Cookie", cookie, "X-Scmt-Dashboard", cookie.split("[=;]", -1)[1])
                        .statusCode())
                .isEqualTo(403);
        assertThat(cookie).contains("HttpOnly").doesNotContain(admin);
        assertThat(ask(link, null).statusCode()).isEqualTo(401);
        assertThat(ask("/", null, "Cookie", cookie)
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("script-src 'self'");
        assertThat(ask("/logout", "", "Cookie", cookie).statusCode()).isEqualTo(403);
        assertThat(ask("/logout", "", "Cookie", cookie, "X-Scmt-Dashboard", key, "Origin", "http://127.0.0.1:1")
                        .statusCode())
                .isEqualTo(403);
        assertThat(ask("/logout", "", "Cookie", cookie, "X-Scmt-Dashboard", key, "Origin", site)
                        .statusCode())
                .isEqualTo(200);
        assertThat(ask("/", null, "Cookie", cookie).statusCode()).isEqualTo(401);
    }

    @Test
    void aVisitEndsWithItsTokenEvenIfTheNameComesBack() throws Exception {
        assertThat(ask("/login", "token=" + admin, "Sec-Fetch-Site", "cross-site")
                        .statusCode())
                .isEqualTo(401);
        String cookie = ask("/login", "token=" + admin)
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(ask("/uplot.js", null, "Cookie", cookie).statusCode()).isEqualTo(200);
        tokens.revoke("ada");
        tokens.create("ada", Role.ADMIN);
        assertThat(ask("/", null, "Cookie", cookie).statusCode()).isEqualTo(401);
    }

    @Test
    void theDescriptionIsValidOpenApi() {
        SwaggerParseResult parsed = new OpenAPIV3Parser().readContents(OpenApi.document());
        assertThat(parsed.getMessages()).isEmpty();
        assertThat(parsed.getOpenAPI()
                        .getComponents()
                        .getSchemas()
                        .get("NodeInfo")
                        .getRequired())
                .contains("phase", "drained");
        assertThat(parsed.getOpenAPI().getPaths()).hasSize(Endpoint.ALL.size() + 2);
    }
}
