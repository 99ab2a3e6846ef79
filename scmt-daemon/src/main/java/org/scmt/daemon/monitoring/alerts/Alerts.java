package org.scmt.daemon.monitoring.alerts;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.conditions.AlertRule;
import org.scmt.daemon.base.conditions.Condition;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Notification;
import org.scmt.daemon.monitoring.delivery.Outbox;

/** Evaluates and stores the alerts. Each is stored before it is sent, so a restart neither repeats nor loses one. */
public final class Alerts {
    private static final int KEPT = 2000;
    /** Changes wait for a quiet round, so that thirty boards make one message. This limits the wait. */
    private static final int MOST_ROUNDS_HELD = 6;

    private final Database database;
    private final EventLog events;
    private final Supplier<List<AlertRule>> rules;
    private final Silences silences;
    private final Outbox outbox;
    private final Supplier<List<Channel>> channels;
    private final AlertDebouncer debouncer = new AlertDebouncer();
    private final NavigableMap<Long, Alert> alerts = new TreeMap<>();
    private int roundsHeld;

    public Alerts(
            Database database,
            EventLog events,
            Supplier<List<AlertRule>> rules,
            Silences silences,
            Outbox outbox,
            Supplier<List<Channel>> channels) {
        this.channels = channels;
        this.database = database;
        this.events = events;
        this.rules = rules;
        this.silences = silences;
        this.outbox = outbox;
        database.read(Alert::load).forEach(alert -> alerts.put(alert.id(), alert));
    }

    /**
     * Evaluates the rules once. Must be called every five seconds.
     *
     * @param excused hosts that are expected to be unhealthy, as in a requested reboot
     * @param causes what is known to be wrong with some nodes, by name
     */
    public synchronized void review(List<HostMetrics> hosts, Set<String> excused, Map<String, String> causes) {
        restate(causes);
        List<Alert> changes = changes(hosts, excused, causes);
        if (!changes.isEmpty()) {
            store(changes, sql -> {});
            changes.forEach(alert -> events.add(
                    alert.cleared() == null ? EventLog.Kind.ALERT : EventLog.Kind.ALERT_CLEARED,
                    alert.key().node(),
                    alert.key().rule()
                            + (alert.cleared() == null
                                    ? ": " + alert.detail() + ". " + alert.message()
                                    : " is over.")));
        }
        if (changes.isEmpty() || ++roundsHeld >= MOST_ROUNDS_HELD) {
            roundsHeld = 0;
            tell();
        }
    }

    /** Updates the causes, which may be found or change while an alert fires. */
    private void restate(Map<String, String> causes) {
        List<Alert> restated = new ArrayList<>();
        for (Alert alert : alerts.values()) {
            if (alert.cleared() == null) {
                rules().stream()
                        .filter(rule -> rule.name().equals(alert.key().rule())
                                && causes.containsKey(alert.key().node()))
                        .map(rule -> rule.message(causes.get(alert.key().node())))
                        .filter(message -> !message.equals(alert.message()))
                        .forEach(message -> restated.add(alert.saying(message)));
            }
        }
        if (!restated.isEmpty()) {
            store(restated, sql -> {});
        }
    }

    private List<Alert> changes(List<HostMetrics> measured, Set<String> excused, Map<String, String> causes) {
        Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
        Map<Alert.Key, Alert> unjudged = new HashMap<>();
        alerts.values().stream()
                .filter(alert -> alert.cleared() == null)
                .forEach(alert -> unjudged.put(alert.key(), alert));
        MassLoss loss = MassLoss.among(
                measured,
                node -> excused.contains(node) || unjudged.containsKey(new Alert.Key(AlertRule.NODE_DOWN, node)));
        Set<String> toldAsOne =
                rules().stream().anyMatch(rule -> rule.name().equals(AlertRule.CUT_OFF)) ? loss.nodes() : Set.of();
        List<HostMetrics> hosts = measured.stream().map(loss::countedOn).toList();
        Set<String> names = hosts.stream().map(HostMetrics::name).collect(Collectors.toSet());
        debouncer.nextRound(key -> names.contains(key.node()));
        List<Alert> changes = new ArrayList<>();
        long nextId = alerts.isEmpty() ? 1 : alerts.lastKey() + 1;
        for (AlertRule rule : rules()) {
            for (HostMetrics host : hosts) {
                Alert.Key key = new Alert.Key(rule.name(), host.name());
                Alert firing = unjudged.remove(key);
                Condition.Verdict verdict = excused.contains(host.name()) || toldAsOne.contains(host.name())
                        ? Condition.Verdict.UNKNOWN
                        : host.health().isOffOnPurpose()
                                ? Condition.Verdict.NO
                                : rule.condition().on(host);
                if (debouncer.turns(key, firing != null, verdict, rule.duration())) {
                    changes.add(
                            firing != null
                                    ? firing.clearedAt(now)
                                    : new Alert(
                                            nextId++,
                                            key,
                                            rule.message(causes.get(host.name())),
                                            rule.condition().evidence(host),
                                            now,
                                            null,
                                            Alert.Told.NOTHING));
                }
            }
        }
        // The node or the rule of these alerts no longer exists.
        unjudged.values().forEach(alert -> changes.add(alert.clearedAt(now)));
        return changes;
    }

    private void tell() {
        Predicate<Alert.Key> silenced = silences.current();
        List<AlertInfo> news = new ArrayList<>();
        List<Alert> dealtWith = new ArrayList<>();
        for (Alert alert : alerts.values()) {
            // An alert that still fires when its silence ends is sent then. One that cleared before is never sent.
            boolean isNews = alert.cleared() == null
                    ? alert.told() == Alert.Told.NOTHING && !silenced.test(alert.key())
                    : alert.told() == Alert.Told.FIRED
                            || (alert.told() == Alert.Told.NOTHING && isRecent(alert) && !silenced.test(alert.key()));
            if (isNews) {
                news.add(alert.info(false));
            }
            if (isNews || (alert.cleared() != null && alert.told() == Alert.Told.NOTHING)) {
                dealtWith.add(alert.toldSoFar());
            }
        }
        // Otherwise the message about an alert that fired again would end by saying that it cleared.
        Set<List<String>> firing = news.stream()
                .filter(alert -> alert.cleared() == null)
                .map(alert -> List.of(alert.rule(), alert.node()))
                .collect(Collectors.toSet());
        news.removeIf(alert -> alert.cleared() != null && firing.contains(List.of(alert.rule(), alert.node())));
        if (!dealtWith.isEmpty()) {
            store(dealtWith, sql -> enqueue(sql, news));
            outbox.wake();
        }
    }

    private void enqueue(Handle sql, List<AlertInfo> news) {
        if (!news.isEmpty()) {
            Notification notification = Notification.of(outbox.cluster(), news);
            channels()
                    .forEach(channel ->
                            outbox.add(sql, channel.name(), notification.subject(), channel.bodyOf(notification)));
        }
    }

    /** Whether the alert fired and cleared while other changes were being held, not during a silence. */
    private static boolean isRecent(Alert alert) {
        return alert.fired()
                .plusSeconds(2L * MOST_ROUNDS_HELD * AlertDebouncer.ROUND_SECONDS)
                .isAfter(Instant.now());
    }

    private void store(List<Alert> changes, Consumer<Handle> alongside) {
        List<Long> old = alerts.values().stream()
                .filter(alert -> alert.told() == Alert.Told.ALL)
                .limit(Math.max(0, alerts.size() - KEPT))
                .map(Alert::id)
                .toList();
        database.write(sql -> {
            changes.forEach(alert -> alert.save(sql));
            old.forEach(id -> sql.execute("DELETE FROM alerts WHERE id = ?", id));
            alongside.accept(sql);
        });
        old.forEach(alerts::remove);
        changes.forEach(alert -> alerts.put(alert.id(), alert));
    }

    /** Oldest first. */
    public synchronized List<AlertInfo> list(boolean alsoCleared) {
        Predicate<Alert.Key> silenced = silences.current();
        return alerts.values().stream()
                .filter(alert -> alsoCleared || alert.cleared() == null)
                .map(alert -> alert.info(alert.cleared() == null && silenced.test(alert.key())))
                .toList();
    }

    public List<AlertRule> rules() {
        return rules.get();
    }

    public List<Channel> channels() {
        return channels.get();
    }
}
