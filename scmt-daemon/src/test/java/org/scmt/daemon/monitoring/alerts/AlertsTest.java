package org.scmt.daemon.monitoring.alerts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.conditions.AlertRule;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Outbox;

/** With the real database. Each call of rounds stands for five seconds. */
class AlertsTest {
    final List<String> sent = new CopyOnWriteArrayList<>();
    final AtomicBoolean broken = new AtomicBoolean();
    volatile BiPredicate<String, String> refused = (subject, body) -> false;
    final Channel channel = Fixtures.channel((subject, body) -> {
        if (broken.get()) {
            throw new IOException("no route");
        }
        if (refused.test(subject, body)) {
            throw new IOException("status 413");
        }
        sent.add(subject.replace("[c] ", ""));
    });

    @TempDir
    Path root;

    final Map<String, String> names = new ConcurrentHashMap<>(Map.of("one", "node-1", "two", "node-2"));

    Database database;
    Silences silences;
    Outbox outbox;
    Alerts alerts;

    @BeforeEach
    void start() throws IOException {
        database = Database.embedded(root);
        EventLog events = new EventLog(database);
        silences = new Silences(database, () -> names);
        outbox = new Outbox(Outbox.Topic.ALERT, database, events, "c", Channel.byName(() -> List.of(channel)));
        alerts = new Alerts(
                database,
                events,
                () -> AlertRule.usual().entrySet().stream()
                        .map(rule ->
                                AlertRule.parse(rule.getKey(), rule.getValue()).orElseThrow())
                        .toList(),
                silences,
                outbox,
                () -> List.of(channel));
        outbox.wake();
    }

    @AfterEach
    void stop() {
        outbox.close();
        database.close();
    }

    void rounds(int count, HostMetrics... hosts) {
        IntStream.range(0, count).forEach(round -> alerts.review(List.of(hosts), Set.of(), Map.of()));
    }

    static HostMetrics with(String metric, double value) {
        return Fixtures.measured(1, Health.UP, Map.of(metric, value));
    }

    void assertSent(String... subjects) {
        await().atMost(Duration.ofSeconds(30)).until(() -> outbox.undelivered().isEmpty());
        assertThat(sent).containsExactly(subjects);
    }

    @Test
    void aThresholdMustHoldForItsWholeDuration() {
        rounds(6, with("temp", 90));
        rounds(1, with("temp", 70));
        rounds(6, with("temp", 90));
        assertThat(alerts.list(true)).isEmpty();
        rounds(50, with("temp", 90));
        rounds(50, with("temp", 70));
        assertSent("hot on node-1", "hot cleared on node-1");
    }

    @Test
    void anEditOfTheSettingsEndsThePauseAfterAFailure() {
        broken.set(true);
        rounds(10, with("temp", 90));
        // With their pauses, so many attempts would take several minutes.
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            outbox.retryNow();
            return outbox.undelivered().get(0).attempts() > 6;
        });
        broken.set(false);
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            outbox.retryNow();
            return sent.equals(List.of("hot on node-1"));
        });
    }

    @Test
    void thirtyBoardsLostOverAFewSecondsAreOneMessage() {
        for (int lost : List.of(10, 20, 30, 30, 30, 30, 30, 30)) {
            rounds(
                    1,
                    IntStream.rangeClosed(1, 64)
                            .mapToObj(id -> Fixtures.measured(id, id <= lost ? Health.DOWN : Health.UP, Map.of()))
                            .toArray(HostMetrics[]::new));
        }
        assertSent("node-down on node-[1-30]");
    }

    @Test
    void mostNodesVanishingTogetherIsOneAlertOnTheMaster() {
        // Node 1 has been down for long, and node 2 stays down afterwards.
        for (int lastDown : List.of(1, 4, 2)) {
            rounds(
                    10,
                    IntStream.rangeClosed(0, 5)
                            .mapToObj(id ->
                                    Fixtures.measured(id, id > 0 && id <= lastDown ? Health.DOWN : Health.UP, Map.of()))
                            .toArray(HostMetrics[]::new));
        }
        assertThat(alerts.list(true))
                .map(alert -> alert.rule() + " " + alert.detail())
                .containsExactly("node-down health is down", "cut-off nodes_lost is 3", "node-down health is down");
        assertThat(alerts.list(false)).map(AlertInfo::node).containsExactly("node-1", "node-2");
    }

    @Test
    void aFullDiskDoesNotClearBecauseItsNodeGoesSilent() {
        rounds(2, with("disk", 99));
        rounds(3, Fixtures.measured(1, Health.DOWN, Map.of()));
        assertThat(alerts.list(false)).map(AlertInfo::rule).containsExactly("disk-full");
        rounds(2);
        assertSent("disk-full on node-1", "disk-full cleared on node-1");
    }

    @Test
    void aSupplyThatKeepsSaggingDoesNotKeepMailing() {
        for (int sag = 0; sag < 20; sag++) {
            rounds(3, with("undervoltage", 1));
            rounds(10, with("undervoltage", 0));
        }
        await().until(() -> outbox.undelivered().isEmpty());
        assertThat(sent).hasSize(5);
    }

    @Test
    void whatCouldNotBeSentOutlastsARestartAndGoesOnce() throws IOException {
        broken.set(true);
        rounds(2, with("readonly", 1));
        await().untilAsserted(() ->
                assertThat(outbox.undelivered()).map(AlertSetup.Delivery::error).containsExactly("no route"));
        stop();
        broken.set(false);
        start();
        rounds(5, with("readonly", 1));
        assertSent("read-only on node-1");
    }

    @Test
    void aMessageWhoseTextIsRefusedIsToldInShortAndHoldsUpNoOther() {
        refused = (subject, body) -> body.contains("disk is 99");
        rounds(3, with("disk", 99));
        rounds(20, with("disk", 5));
        assertSent("disk-full on node-1 (in short)", "disk-full cleared on node-1");
    }

    @Test
    void aMessageWhoseSubjectIsRefusedHoldsUpNoOther() {
        refused = (subject, body) -> subject.contains("disk-full on");
        rounds(3, with("disk", 99));
        rounds(20, with("disk", 5));
        assertSent("A message was refused", "disk-full cleared on node-1");
    }

    @Test
    void aChannelThatRefusesEverythingLosesNothing() {
        broken.set(true);
        rounds(3, with("disk", 99));
        rounds(20, with("disk", 5));
        await().atMost(Duration.ofSeconds(30))
                .until(() -> outbox.undelivered().get(0).attempts() == 2);
        assertThat(outbox.undelivered()).hasSize(2);
    }

    @Test
    void anAlertThatOutlastsItsSilenceIsToldThen() throws IOException {
        silences.add(null, List.of("node-1"), Instant.now().plusSeconds(600));
        stop();
        start();
        rounds(3, with("disk", 99));
        rounds(3, with("readonly", 1));
        assertSent();
        assertThat(alerts.list(false)).map(AlertInfo::silenced).containsExactly(true);
        silences.lift(null, List.of("node-1"));
        rounds(1, with("readonly", 1));
        assertSent("read-only on node-1");
    }

    @Test
    void aRebootThatWasAskedForIsNoAlert() {
        IntStream.range(0, 20)
                .forEach(round -> alerts.review(
                        List.of(Fixtures.measured(1, Health.DOWN, Map.of())), Set.of("node-1"), Map.of()));
        assertThat(alerts.list(true)).isEmpty();
    }

    @Test
    void aMessageDoesNotClearWhatHasComeBack() {
        rounds(2, with("disk", 99));
        for (int round = 0; round < 60 && !alerts.list(false).isEmpty(); round++) {
            rounds(1, with("disk", 5));
        }
        rounds(3, with("disk", 99));
        assertSent("disk-full on node-1", "disk-full on node-1");
    }

    @Test
    void anAlertGivesTheCauseThatIsKnownAlsoIfItIsLearntLater() {
        List<HostMetrics> refusing = List.of(Fixtures.measured(1, Health.UNAVAILABLE, Map.of("temp", 99.0)));
        IntStream.range(0, 9)
                .forEach(round -> alerts.review(refusing, Set.of(), Map.of("node-1", "It gives no login.")));
        alerts.review(refusing, Set.of(), Map.of("node-1", "Check AllowUsers."));
        assertThat(alerts.list(true))
                .filteredOn(alert -> !alert.message().startsWith("Too hot"))
                .map(alert -> alert.rule() + ": " + alert.message())
                .containsExactly("node-down: Check AllowUsers.");
    }

    @Test
    void endingASilenceEndsNoOther() {
        Instant end = Instant.now().plusSeconds(600);
        silences.add(null, List.of(), end);
        silences.add(null, List.of("node-1"), end);
        silences.add("hot", List.of(), end);
        silences.add("hot", List.of("node-2"), end);
        assertThat(silences.list()).hasSize(4);

        assertThat(silences.lift(null, List.of())).isTrue();
        assertThat(silences.lift("hot", List.of())).isTrue();
        assertThat(silences.lift("hot", List.of("node-1"))).isFalse();

        assertThat(new Silences(database, () -> names).list())
                .map(AlertSetup.Silence::rule, AlertSetup.Silence::nodes)
                .containsExactlyInAnyOrder(tuple(null, "node-1"), tuple("hot", "node-2"));
    }

    @Test
    void aSilenceStaysWithItsNodeWhenTwoSwapTheirNames() {
        silences.add("hot", List.of("node-1"), Instant.now().plusSeconds(600));

        names.putAll(Map.of("one", "node-2", "two", "node-1"));

        assertThat(silences.list()).map(AlertSetup.Silence::nodes).containsExactly("node-2");
        assertThat(silences.current()).accepts(new Alert.Key("hot", "node-2")).rejects(new Alert.Key("hot", "node-1"));
    }
}
