package org.scmt.daemon.federation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Note;
import org.scmt.api.batch.JobCalls;
import org.scmt.api.federation.ClusterCalls;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.api.nodes.Health;
import org.scmt.api.nodes.NodeInfo;
import org.scmt.api.nodes.Phase;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.daemon.rpc.access.Certificate;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import org.scmt.invoked.server.InvokedServer;

/** Made-up clusters of one node each, which observe one another over real TLS with real tokens. */
class FederationTest {
    @TempDir
    static Path certificates;

    static SSLContext tls;

    @TempDir
    Path root;

    final List<Cluster> all = new ArrayList<>();

    final class Cluster {
        final String name;
        final Path folder;
        final Database database;
        final Tokens tokens;
        final Router router;
        final InvokedServer server;
        final String url;
        final List<Caller> submitters = new CopyOnWriteArrayList<>();
        Federation federation;
        String nodeName = "node-1";

        Cluster(String name) throws IOException {
            this.name = name;
            folder = root.resolve(name);
            database = Database.embedded(folder.resolve("database"));
            tokens = new Tokens(new Layout(folder), database);
            router = new Router(tokens, new EventLog(database));
            restart();
            router.add(ClusterCalls.OBSERVE, Role.OBSERVER, (request, call) -> {
                if (request.fresh()) {
                    federation.refresh(request.trail());
                }
                NodeInfo node = new NodeInfo(
                        1,
                        nodeName,
                        "00:1e:06:30:0a:01",
                        null,
                        Phase.READY,
                        Health.UP,
                        false,
                        List.of(),
                        Map.of(),
                        null);
                new ClusterView(
                                new ClusterCalls.Head("", name, null, "2026-01-01T00:00:00Z", false, false, null),
                                List.of(node),
                                List.of(),
                                List.of())
                        .tell(call::send);
                federation.views().forEach(view -> view.tell(call::send));
            });
            router.add(
                    new Action<>(JobCalls.SUBMIT.name(), Arguments.Nothing.class, Note.class),
                    Role.USER,
                    (request, call) -> submitters.add(call.caller()));
            new RelayActions(federation, router, name).addTo();
            InetSocketAddress anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
            server = new InvokedServer(anyPort, router, tls);
            url = "scmt://127.0.0.1:" + server.address().getPort();
            all.add(this);
        }

        void restart() {
            Optional.ofNullable(federation).ifPresent(Federation::close);
            federation = new Federation(database, new EventLog(database), new Layout(folder), name);
        }

        void observe(Cluster other, Role role) {
            federation.add(
                    new ClusterCalls.Add(
                            other.name,
                            other.url,
                            other.tokens.create(null, role).token() + "\r\n",
                            null),
                    name);
        }

        List<String> look() {
            federation.refresh(List.of());
            return federation.views().stream()
                    .flatMap(view -> view.markedNodes()
                            .map(node -> node.label()
                                    + (node.stale() ? " stale" : view.head().direct() ? " direct" : "")))
                    .toList();
        }

        void submit(Caller caller, String cluster) {
            router.answer(
                    caller,
                    ClusterCalls.RELAY,
                    Map.of("cluster", cluster, "action", "submit", "arguments", "{}", "viewer", false),
                    item -> {});
        }
    }

    Cluster top;
    Cluster middle;
    Cluster leaf;

    @BeforeAll
    static void certify() throws IOException {
        tls = Certificate.load(new Layout(certificates));
    }

    @BeforeEach
    void chain() throws IOException {
        top = new Cluster("top");
        middle = new Cluster("middle");
        leaf = new Cluster("leaf");
        middle.observe(leaf, Role.ADMIN);
        top.observe(middle, Role.ADMIN);
    }

    @AfterEach
    void close() {
        all.forEach(cluster -> cluster.federation.close());
        all.parallelStream().forEach(cluster -> cluster.server.close());
        all.forEach(cluster -> cluster.database.close());
    }

    @Test
    void whenTheMiddleDiesItsChildIsAskedDirectlyAlsoAfterARestart() {
        assertThat(top.look()).containsExactly("middle/node-1", "middle/leaf/node-1");
        middle.server.close();
        leaf.nodeName = "node-2";
        assertThat(top.look()).containsExactly("middle/node-1 stale", "middle/leaf/node-2 direct");
        top.restart();
        leaf.nodeName = "node-3";
        await().untilAsserted(() ->
                assertThat(top.look()).containsExactly("middle/node-1 stale", "middle/leaf/node-3 direct"));
    }

    @Test
    void aReturnIsAnEventThoughTheObserverHasRestartedSinceTheLoss() {
        leaf.nodeName = "\033[2J";
        assertThat(middle.look()).containsExactly("leaf/node-1 stale");
        middle.federation.close();
        leaf.nodeName = "node-1";
        middle.restart();
        assertThat(middle.look()).containsExactly("leaf/node-1");
        EventLog events = new EventLog(middle.database);
        assertThat(events.between(0, events.latest()))
                .extracting(EventInfo::kind)
                .endsWith("cluster-lost", "cluster-back");
    }

    @Test
    void thePassThatReachesAGrandchildAllowsNothingElse() {
        String pass = top.federation.named("middle/leaf").head().way().pass();
        assertThat(leaf.tokens.callerOf(pass).orElseThrow().role()).isEqualTo(Role.OBSERVER);
        leaf.tokens.list().forEach(token -> leaf.tokens.revoke(token.name()));
        assertThat(leaf.tokens.callerOf(pass)).isEmpty();
    }

    @Test
    void aRevokedTokenIsNotGotAround() {
        middle.tokens.list().forEach(token -> middle.tokens.revoke(token.name()));
        assertThat(top.look()).containsExactly("middle/node-1 stale", "middle/leaf/node-1 stale");
    }

    @Test
    void cyclesAndDoublesAreRefused() {
        assertThatThrownBy(() -> leaf.observe(top, Role.VIEWER))
                .hasMessageContaining("cycle")
                .hasMessageContaining("middle/leaf");
        assertThatThrownBy(() -> top.observe(leaf, Role.VIEWER)).hasMessageContaining("already, as middle/leaf");
        assertThatThrownBy(() -> top.federation.add(
                        new ClusterCalls.Add(
                                "me",
                                top.url,
                                top.tokens.create(null, Role.VIEWER).token(),
                                null),
                        "top"))
                .hasMessageContaining("itself");
        assertThat(leaf.look()).isEmpty();
    }

    @Test
    void aWrongTokenOrCertificateIsNamed() {
        assertThatThrownBy(() -> leaf.federation.add(new ClusterCalls.Add("top", top.url, "wrong", null), "leaf"))
                .hasMessageContaining("refuses the token");
        assertThatThrownBy(
                        () -> leaf.federation.add(new ClusterCalls.Add("top", top.url, "any", "0".repeat(64)), "leaf"))
                .hasMessageContaining("another certificate");
        assertThatThrownBy(
                        () -> leaf.federation.add(new ClusterCalls.Add("top", "http://127.0.0.1", "any", null), "leaf"))
                .hasMessageContaining("always TLS");
    }

    @Test
    void anAnswerThatWouldSteerATerminalIsNotShown() {
        leaf.nodeName = "\033[2J";
        assertThat(middle.look()).containsExactly("leaf/node-1 stale");
    }

    @Test
    void aJobArrivesAsItsUsersAndNobodyGainsARight() {
        top.submit(new Caller("ada", Role.USER, "ada"), "middle/leaf");
        assertThat(leaf.submitters).extracting(Caller::role, Caller::account).containsExactly(tuple(Role.USER, "ada"));
        assertThatThrownBy(() -> top.submit(new Caller("guest", Role.VIEWER, null), "middle/leaf"))
                .isInstanceOf(Refusal.class);
        middle.observe(leaf, Role.VIEWER);
        assertThatThrownBy(() -> top.submit(new Caller("root", Role.ADMIN, null), "middle/leaf"))
                .isInstanceOf(Refusal.class)
                .hasMessageEndingWith("Add that cluster with an admin's token.");
        assertThat(leaf.submitters).hasSize(1);
        assertThat(middle.submitters).isEmpty();
    }
}
