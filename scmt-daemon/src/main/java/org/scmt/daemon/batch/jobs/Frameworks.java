package org.scmt.daemon.batch.jobs;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.invoked.Refusal;

/** Stores the frameworks. */
public final class Frameworks {
    private static final int MAX_OF_USER = 10;
    private static final int MAX_FRAMEWORKS = 200;

    private final Database database;
    private final NavigableMap<String, Framework> byFullName = new ConcurrentSkipListMap<>();
    private int latest;

    Frameworks(Database database) {
        this.database = database;
        database.list(Frameworks::read, "SELECT * FROM frameworks").forEach(one -> byFullName.put(one.fullName(), one));
        // A new framework must not inherit the jobs of a removed one.
        String highest =
                "SELECT MAX(framework) FROM jobs UNION SELECT MAX(framework) FROM task_updates UNION SELECT MAX(id) FROM frameworks";
        latest = Collections.max(database.list(row -> row.getInt(1), highest));
    }

    private static Framework read(ResultSet row) throws SQLException {
        Framework.Terms terms = new Framework.Terms(
                row.getString("queue_name"), Utf8.text(row, "directory"), row.getInt("weight"), row.getInt("priority"));
        return new Framework(row.getInt("id"), row.getString("user_name"), row.getString("name"), terms);
    }

    public Collection<Framework> all() {
        return List.copyOf(byFullName.values());
    }

    public Framework get(String user, String name) {
        Framework framework = byFullName.get(user + "/" + name);
        if (framework == null) {
            throw Refusal.badInput(user + " has no framework " + Text.quote(name) + ". See: scmt frameworks");
        }
        return framework;
    }

    /** A framework that registers again keeps its tasks, and gets the new terms. */
    public synchronized Framework register(String user, String name, Framework.Terms terms) {
        Framework known = byFullName.get(user + "/" + name);
        if (known == null) {
            requireRoom(user);
        }
        Framework framework = new Framework(known == null ? ++latest : known.id(), user, name, terms);
        database.writeDurably(sql -> sql.execute(
                "REPLACE INTO frameworks (id, user_name, name, queue_name, directory, weight, priority) VALUES (?, ?, ?, ?, ?, ?, ?)",
                framework.id(),
                user,
                name,
                terms.queue(),
                Utf8.bytes(terms.directory()),
                terms.weight(),
                terms.priority()));
        byFullName.put(framework.fullName(), framework);
        return framework;
    }

    private void requireRoom(String user) {
        long own = all().stream().filter(one -> one.user().equals(user)).count();
        if (own >= MAX_OF_USER) {
            throw Refusal.badInput(
                    "A user has at most " + MAX_OF_USER + " frameworks. Remove one first: scmt frameworks remove NAME");
        }
        if (byFullName.size() >= MAX_FRAMEWORKS) {
            throw Refusal.badInput("A cluster has at most " + MAX_FRAMEWORKS
                    + " frameworks. Ask an admin to remove a silent one: scmt frameworks remove USER/NAME");
        }
    }

    public synchronized void remove(Framework framework) {
        database.writeDurably(sql -> {
            sql.execute("DELETE FROM frameworks WHERE id = ?", framework.id());
            // This includes the last updates of frameworks that were removed earlier, while their tasks still ran.
            sql.execute("DELETE FROM task_updates WHERE framework NOT IN (SELECT id FROM frameworks)");
        });
        byFullName.values().removeIf(one -> one.id() == framework.id());
    }
}
