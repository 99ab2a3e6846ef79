package org.scmt.daemon.monitoring.alerts;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.master.planner.Host;

/** Stores silences. A silenced alert is listed but not sent. Nodes are stored by key, to survive a renumbering. */
public final class Silences {
    private static final String ALL = "";
    private final Database database;
    private final Supplier<Map<String, String>> namesByKey;
    private final Map<Scope, Instant> ends = new ConcurrentHashMap<>();

    /** The host is a node's key, "master" or ALL. */
    private record Scope(String rule, String host) {}

    public Silences(Database database, Supplier<Map<String, String>> namesByKey) {
        this.database = database;
        this.namesByKey = namesByKey;
        // Format 1 stored names. SQL cannot convert them to keys, because the prefix is in the settings.
        Map<String, String> keys = keysByName();
        if (database
                .read(sql -> sql.createQuery("SELECT node FROM silences")
                        .mapTo(String.class)
                        .list())
                .stream()
                .anyMatch(keys::containsKey)) {
            database.writeDurably(sql ->
                    keys.forEach((name, key) -> sql.execute("UPDATE silences SET node = ? WHERE node = ?", key, name)));
        }
        database.read(sql -> sql.createQuery("SELECT * FROM silences")
                        .map((row, context) -> Map.entry(
                                new Scope(row.getString("rule_name"), row.getString("node")),
                                Instant.ofEpochMilli(row.getLong("ends"))))
                        .list())
                .forEach(silence -> ends.put(silence.getKey(), silence.getValue()));
    }

    private Map<String, String> keysByName() {
        return namesByKey.get().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getValue, Map.Entry::getKey, (one, other) -> one));
    }

    /** Which alerts are silenced at this moment. */
    Predicate<Alert.Key> current() {
        Map<String, String> keys = ends.isEmpty() ? Map.of() : keysByName();
        return alert -> Stream.of(alert.rule(), ALL)
                .flatMap(rule -> Stream.of(keys.getOrDefault(alert.node(), alert.node()), ALL)
                        .map(host -> new Scope(rule, host)))
                .anyMatch(scope -> ends.getOrDefault(scope, Instant.MIN).isAfter(Instant.now()));
    }

    /** No rule means all rules, and no nodes means all nodes. */
    public synchronized void add(@Nullable String rule, List<String> nodes, Instant end) {
        List<Scope> scopes = scopesOf(rule, nodes);
        database.writeDurably(sql -> {
            sql.execute("DELETE FROM silences WHERE ends < ?", System.currentTimeMillis());
            scopes.forEach(scope -> sql.execute(
                    "REPLACE INTO silences (rule_name, node, ends) VALUES (?, ?, ?)",
                    scope.rule(),
                    scope.host(),
                    end.toEpochMilli()));
        });
        scopes.forEach(scope -> ends.put(scope, end));
    }

    private List<Scope> scopesOf(@Nullable String rule, List<String> nodes) {
        Map<String, String> keys = keysByName();
        return (nodes.isEmpty() ? List.of(ALL) : nodes)
                .stream()
                        .map(node -> new Scope(Objects.requireNonNullElse(rule, ALL), keys.getOrDefault(node, node)))
                        .toList();
    }

    /** Removes only the silence that was added with the same arguments. Returns whether it existed. */
    public synchronized boolean lift(@Nullable String rule, List<String> nodes) {
        ends.values().removeIf(Instant.now()::isAfter);
        List<Scope> scopes =
                scopesOf(rule, nodes).stream().filter(ends::containsKey).toList();
        database.writeDurably(sql -> scopes.forEach(scope ->
                sql.execute("DELETE FROM silences WHERE rule_name = ? AND node = ?", scope.rule(), scope.host())));
        scopes.forEach(ends::remove);
        return !scopes.isEmpty();
    }

    /** Leaves out the silences of removed nodes. */
    public List<AlertSetup.Silence> list() {
        Map<String, String> names = new HashMap<>(namesByKey.get());
        names.putAll(Map.of(Host.MASTER, Host.MASTER, ALL, ALL));
        Map<AlertSetup.Silence, List<String>> nodes = new HashMap<>();
        ends.forEach((scope, end) -> {
            String name = names.get(scope.host());
            if (name != null && end.isAfter(Instant.now())) {
                nodes.computeIfAbsent(
                                new AlertSetup.Silence(
                                        StringUtils.defaultIfEmpty(scope.rule(), null),
                                        name.equals(ALL) ? null : "some",
                                        end.toString()),
                                first -> new ArrayList<>())
                        .add(name);
            }
        });
        return nodes.entrySet().stream()
                .map(entry -> new AlertSetup.Silence(
                        entry.getKey().rule(),
                        entry.getKey().nodes() == null ? null : NodeSets.fold(entry.getValue()),
                        entry.getKey().until()))
                .sorted(Comparator.comparing(AlertSetup.Silence::until))
                .toList();
    }
}
