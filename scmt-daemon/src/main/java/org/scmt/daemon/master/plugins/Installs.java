package org.scmt.daemon.master.plugins;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jdbi.v3.core.Handle;
import org.scmt.api.operations.ApplyCalls.Reference;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.scopes.NodeScope;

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

    public TransactionPart saving(List<Install> changes) {
        return new TransactionPart(
                        sql -> changes.forEach(install -> save(sql, install)), () -> installs = with(changes))
                .then(changed);
    }

    private static void save(Handle sql, Install install) {
        byte[] name = Utf8.bytes(install.name());

        sql.execute(
                "REPLACE INTO plugins (name, wish, scope) VALUES (?, ?, ?)",
                name,
                install.desiredState().name(),
                Utf8.bytes(install.scope().stored()));
        sql.execute("DELETE FROM plugin_settings WHERE plugin = ?", (Object) name);
        install.settings()
                .forEach((key, value) -> sql.execute(
                        "INSERT INTO plugin_settings (plugin, name, setting, source_key) VALUES (?, ?, ?, ?)",
                        name,
                        key,
                        Utf8.bytes(value),
                        Optional.ofNullable(install.references().get(key))
                                .map(reference -> Utf8.bytes(reference.key()))
                                .orElse(null)));
    }

    private static List<Install> load(Handle sql) {
        Map<String, Map<String, String>> settings = new HashMap<>();
        sql.createQuery("SELECT * FROM plugin_settings")
                .map((row, context) ->
                        List.of(Utf8.text(row, "plugin"), row.getString("name"), Utf8.text(row, "setting")))
                .forEach(row -> settings.computeIfAbsent(row.get(0), plugin -> new TreeMap<>())
                        .put(row.get(1), row.get(2)));
        Map<String, Map<String, Reference>> references = new HashMap<>();
        sql.createQuery("SELECT * FROM plugin_settings WHERE source_key IS NOT NULL")
                .map((row, context) ->
                        List.of(Utf8.text(row, "plugin"), row.getString("name"), Utf8.text(row, "source_key")))
                .forEach(row -> references
                        .computeIfAbsent(row.get(0), plugin -> new TreeMap<>())
                        .put(row.get(1), Reference.ofKey(row.get(2))));
        return sql.createQuery("SELECT * FROM plugins")
                .map((row, context) -> new Install(
                        Utf8.text(row, "name"),
                        Install.DesiredState.valueOf(row.getString("wish")),
                        settings.getOrDefault(Utf8.text(row, "name"), Map.of()),
                        references.getOrDefault(Utf8.text(row, "name"), Map.of()),
                        NodeScope.ofStored(Utf8.text(row, "scope"))))
                .list();
    }
}
