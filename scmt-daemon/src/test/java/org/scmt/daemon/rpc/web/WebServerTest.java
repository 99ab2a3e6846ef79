package org.scmt.daemon.rpc.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.swagger.v3.parser.OpenAPIV3Parser;
import io.swagger.v3.parser.core.models.SwaggerParseResult;
import java.io.IOException;
import java.io.InputStream;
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
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Layout;
import org.scmt.api.nodes.GroupInfo;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.monitoring.actions.EventActions;
import org.scmt.daemon.operations.membership.GroupAndDrainActions;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.daemon.rpc.router.Routes;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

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
    BrowserSessions sessions;
    Router router;
    WebServer server;
    String site;
    String admin;

    @BeforeEach
    void start() throws IOException {
        database = Database.embedded(root.resolve("database"));
        EventLog events = new EventLog(database);
        tokens = new Tokens(new Layout(root), database);
        sessions = new BrowserSessions(tokens, database);
        router = new Router(tokens, events);
        new EventActions(events).addTo(router);
        new GroupAndDrainActions(null, null, null, null, null, events).addTo(router);
        server = new WebServer(router, tokens, sessions);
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
                        status("/%2e%2e/migrations/V1__cluster.sql", null, admin),
                        status("/pages/../app.js", null, admin),
                        status("/none.js", null, admin)))
                .containsOnly(404);
    }

    static void sendGroups(int count, Consumer<GroupInfo> items) {
        IntStream.range(0, count)
                .forEach(number -> items.accept(new GroupInfo("g\u00e4" + number, false, List.of(), null)));
    }

    @Test
    void aLongAnswerLeavesWhileItIsMade() throws Exception {
        CompletableFuture<Boolean> begun = new CompletableFuture<>();
        Routes.add(router, MembershipCalls.GROUPS, items -> {
            sendGroups(20_000, items);
            begun.orTimeout(20, TimeUnit.SECONDS).join();
            sendGroups(20_000, items);
        });
        HttpResponse<InputStream> answer = client.send(
                HttpRequest.newBuilder(URI.create(site + "/api/v1/groups"))
                        .header("Authorization", "Bearer " + admin)
                        .build(),
                HttpResponse.BodyHandlers.ofInputStream());
        begun.complete(true);
        assertThat(answer.statusCode()).isEqualTo(200);
        assertThat(Json.CODEC.listOfFrom(GroupInfo.class, answer.body()))
                .hasSize(40_000)
                .endsWith(new GroupInfo("g\u00e419999", false, List.of(), null));
    }

    @Test
    void anAnswerThatFailsHalfWayNeverLooksComplete() throws Exception {
        AtomicInteger before = new AtomicInteger(3);
        Routes.add(router, MembershipCalls.GROUPS, items -> {
            sendGroups(before.get(), items);
            throw Refusal.failed("The database failed.");
        });
        assertThat(status("/api/v1/groups", null, admin)).isEqualTo(500);
        before.set(20_000);
        assertThatThrownBy(() -> status("/api/v1/groups", null, admin)).isInstanceOf(IOException.class);
    }

    @Test
    void aLinkWorksOnceAndItsCookieAloneChangesNothing() throws Exception {
        String link = "/login?code=" + sessions.invite(tokens.callerOf(admin).orElseThrow());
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
        assertThat(parsed.getOpenAPI().getPaths()).hasSize(Endpoint.ALL.size() + 3);
    }
}
