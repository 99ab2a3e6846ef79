package org.scmt.daemon.base.events;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.database.BatchedQuery;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores the latest events. A failure to store an event does not stop the work that caused it. */
public final class EventLog {
    public static final int KEPT = 10_000;
    /** The node name in events about the master. */
    public static final String MASTER = "master";

    private static final Logger LOG = LoggerFactory.getLogger(EventLog.class);

    public enum Kind {
        DISCOVERED,
        LOGIN_FAILED,
        ENROLLED,
        REFLASHED,
        CONNECTED,
        DISCONNECTED,
        RECONNECTED,
        REMOVED,
        APPROVED,
        STEP_FAILED,
        CHANGE_HELD,
        INSTALLED,
        UNINSTALLED,
        REPLACED,
        RENUMBERED,
        DRAINED,
        RESUMED,
        REBOOTED,
        UPGRADED,
        POWER,
        NETBOOT,
        TREE,
        ALERT,
        ALERT_CLEARED,
        TAKEOVER,
        CLUSTER_LOST,
        CLUSTER_BACK,
        COMMAND,
        WARNING
    }

    private final Database database;
    private volatile long latest;

    public EventLog(Database database) {
        this.database = database;
        latest = database.read(sql -> sql.createQuery("SELECT COALESCE(MAX(id), 0) FROM events")
                .mapTo(long.class)
                .one());
    }

    public void add(Kind kind, @Nullable String node, String message) {
        add(kind, node, message, null);
    }

    public void addCommand(String actor, String command) {
        add(Kind.COMMAND, null, command, actor);
    }

    private synchronized void add(Kind kind, @Nullable String node, String message, @Nullable String actor) {
        String word = Spelling.key(kind.name());
        String line = Text.line(message, 1000);
        LOG.info("{} {}: {}", word, Objects.requireNonNullElse(node, Objects.requireNonNullElse(actor, "-")), line);
        long id = latest + 1;
        try {
            database.write(sql -> {
                sql.execute(
                        "REPLACE INTO events (id, happened, kind, node, message, actor) VALUES (?, ?, ?, ?, ?, ?)",
                        id,
                        System.currentTimeMillis(),
                        word,
                        node,
                        Utf8.bytes(line),
                        actor);
                sql.execute("DELETE FROM events WHERE id <= ?", id - KEPT);
            });
            latest = id;
        } catch (JdbiException e) {
            LOG.error("Could not store that event: {}", e.getMessage());
        }
    }

    /** The number of the latest event. They are numbered from 1. */
    public long latest() {
        return latest;
    }

    /** Whether there are no events, as in a database that no cluster has used yet. */
    public boolean isEmpty() {
        return latest == 0;
    }

    /** Returns the events with a number greater than after, up to and including last. */
    public List<EventInfo> between(long after, long last) {
        return select("id > ? AND id <= ? ORDER BY id", after, last).stream()
                .map(Row::event)
                .toList();
    }

    /** If a node is given, returns only the events about that node. */
    public Stream<EventInfo> newestFirst(@Nullable String node) {
        return BatchedQuery.of(before(Long.MAX_VALUE, node), row -> before(row.id(), node))
                .map(Row::event);
    }

    private List<Row> before(long id, @Nullable String node) {
        return node == null
                ? select("id < ? ORDER BY id DESC LIMIT ?", id, BatchedQuery.SIZE)
                : select("node = ? AND id < ? ORDER BY node, id DESC LIMIT ?", node, id, BatchedQuery.SIZE);
    }

    private record Row(long id, EventInfo event) {}

    private List<Row> select(String clauses, Object... values) {
        return database.read(sql -> sql.select("SELECT * FROM events WHERE " + clauses, values)
                .map((row, context) -> new Row(
                        row.getLong("id"),
                        new EventInfo(
                                Instant.ofEpochMilli(row.getLong("happened")).toString(),
                                row.getString("kind"),
                                row.getString("node"),
                                Utf8.text(row, "message"),
                                row.getString("actor"))))
                .list());
    }
}
