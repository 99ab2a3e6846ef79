package org.scmt.daemon.master.plugins;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;

/** The store of each plugin's desired state. */
public final class Installs {
    private final Database database;
    private final Runnable changed;
    private volatile Map<String, Install> installs = Map.of();

    public Installs(Database database, Runnable changed) {
        this.database = database;
        this.changed = changed;
        installs = with(database.read(Installs::load));
    }

    public Map<String, Install> all() {
        return installs;
    }

    public Optional<Install> find(String name) {
        return Optional.ofNullable(installs.get(name));
    }

    /** Returns the installs as they would be after these changes. */
    public Map<String, Install> with(List<Install> changes) {
        Map<String, Install> after = new HashMap<>(installs);
        changes.forEach(install -> after.put(install.name(), install));
        return Map.copyOf(after);
    }

    public synchronized void save(List<Install> changes) {
        TransactionPart.commit(database, saving(changes));
    }

    private TransactionPart saving(List<Install> changes) {
        return new TransactionPart(
                        sql -> changes.forEach(install -> save(sql, install)), () -> installs = with(changes))
                .then(changed);
    }

    /** The next board to get one of these ids must not inherit its plugins. */
    public TransactionPart forgettingNodes(Set<Integer> ids) {
        return changingNodes(id -> ids.contains(id) ? Stream.empty() : Stream.of(id));
    }

    public TransactionPart renumbering(int from, int to) {
        return changingNodes(id -> Stream.of(id == from ? to : id));
    }

    private TransactionPart changingNodes(Function<Integer, Stream<Integer>> change) {
        List<Install> changes = new ArrayList<>();
        for (Install install : installs.values()) {
            if (install.nodeIds() != null) {
                Set<Integer> ids =
                        new TreeSet<>(install.nodeIds().stream().flatMap(change).toList());
                changes.add(new Install(install.name(), install.desiredState(), install.settings(), ids));
            }
        }
        return saving(changes);
    }

    private static void save(Handle sql, Install install) {
        byte[] name = Utf8.bytes(install.name());
        Set<Integer> ids = install.nodeIds();
        sql.execute(
                "REPLACE INTO plugins (name, wish, node_ids) VALUES (?, ?, ?)",
                name,
                install.desiredState().name(),
                ids == null
                        ? null
                        : Utf8.bytes(ids.stream().map(String::valueOf).collect(joining("\n"))));
        sql.execute("DELETE FROM plugin_settings WHERE plugin = ?", (Object) name);
        install.settings()
                .forEach((key, value) -> sql.execute(
                        "INSERT INTO plugin_settings (plugin, name, setting) VALUES (?, ?, ?)",
                        name,
                        key,
                        Utf8.bytes(value)));
    }

    private static List<Install> load(Handle sql) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        sql.createQuery("SELECT * FROM plugin_settings")
                .map((row, context) ->
                        List.of(Utf8.text(row, "plugin"), row.getString("name"), Utf8.text(row, "setting")))
                .forEach(row -> settings.computeIfAbsent(row.get(0), plugin -> new TreeMap<>())
                        .put(row.get(1), row.get(2)));
        return sql.createQuery("SELECT * FROM plugins")
                .map((row, context) -> new Install(
                        Utf8.text(row, "name"),
                        Install.DesiredState.valueOf(row.getString("wish")),
                        settings.getOrDefault(Utf8.text(row, "name"), Map.of()),
                        row.getBytes("node_ids") == null
                                ? null
                                : Utf8.text(row, "node_ids")
                                        .lines()
                                        .map(Integer::valueOf)
                                        .collect(Collectors.toSet())))
                .list();
    }
}
