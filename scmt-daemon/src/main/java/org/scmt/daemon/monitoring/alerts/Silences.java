package org.scmt.daemon.monitoring.alerts;

import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.base.database.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts that are not to be sent for a while. They still show. */
public final class Silences {
    private static final String ALL = "";

    private final Database database;
    private final Map<Alert.Key, Instant> ends = new ConcurrentHashMap<>();

    public Silences(Database database) {
        this.database = database;
        database.read(sql -> sql.createQuery("SELECT * FROM silences")
                        .map((row, context) -> Map.entry(
                                new Alert.Key(row.getString("rule_name"), row.getString("node")),
                                Instant.ofEpochMilli(row.getLong("ends"))))
                        .list())
                .forEach(silence -> ends.put(silence.getKey(), silence.getValue()));
    }

    boolean cover(Alert.Key key) {
        return Stream.of(key, new Alert.Key(key.rule(), ALL), new Alert.Key(ALL, key.node()), new Alert.Key(ALL, ALL))
                .anyMatch(wider -> ends.getOrDefault(wider, Instant.MIN).isAfter(Instant.now()));
    }

    /** With no rule or no nodes, it is for all of them. */
    public synchronized void add(@Nullable String rule, List<String> nodes, Instant end) {
        List<Alert.Key> keys = keysOf(rule, nodes);
        database.writeDurably(sql -> {
            sql.execute("DELETE FROM silences WHERE ends < ?", System.currentTimeMillis());
            keys.forEach(key ->
                    sql.execute("REPLACE INTO silences VALUES (?, ?, ?)", key.rule(), key.node(), end.toEpochMilli()));
        });
        keys.forEach(key -> ends.put(key, end));
    }

    private static List<Alert.Key> keysOf(@Nullable String rule, List<String> nodes) {
        return (nodes.isEmpty() ? List.of(ALL) : nodes)
                .stream()
                        .map(node -> new Alert.Key(Objects.requireNonNullElse(rule, ALL), node))
                        .toList();
    }

    /** Undoes an add with the same arguments, and no other. Returns whether there was one. */
    public synchronized boolean lift(@Nullable String rule, List<String> nodes) {
        ends.values().removeIf(Instant.now()::isAfter);
        List<Alert.Key> keys =
                keysOf(rule, nodes).stream().filter(ends::containsKey).toList();
        database.writeDurably(sql -> keys.forEach(
                key -> sql.execute("DELETE FROM silences WHERE rule_name = ? AND node = ?", key.rule(), key.node())));
        keys.forEach(ends::remove);
        return !keys.isEmpty();
    }

    public List<AlertSetup.Silence> list() {
        Map<AlertSetup.Silence, List<String>> nodes = new HashMap<>();
        ends.forEach((key, end) -> {
            if (end.isAfter(Instant.now())) {
                nodes.computeIfAbsent(
                                new AlertSetup.Silence(
                                        key.rule().isEmpty() ? null : key.rule(),
                                        key.node().equals(ALL) ? null : "some",
                                        end.toString()),
                                first -> new ArrayList<>())
                        .add(key.node());
            }
        });
        return nodes.entrySet().stream()
                .map(entry -> new AlertSetup.Silence(
                        entry.getKey().rule(),
                        entry.getValue().contains(ALL) ? null : NodeSets.fold(entry.getValue()),
                        entry.getKey().until()))
                .sorted(Comparator.comparing(AlertSetup.Silence::until))
                .toList();
    }
}
