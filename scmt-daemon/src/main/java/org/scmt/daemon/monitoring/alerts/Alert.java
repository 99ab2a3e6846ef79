package org.scmt.daemon.monitoring.alerts;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.daemon.base.database.Utf8;

/** One period in which a rule's condition held on a host. */
record Alert(
        long id,
        Key key,
        String message,
        String detail,
        Instant fired,
        @Nullable Instant cleared,
        Told told) {
    record Key(String rule, String node) {}

    /** Which of the alert's messages have been put in the outbox. */
    enum Told {
        NOTHING,
        FIRED,
        ALL
    }

    Alert clearedAt(Instant time) {
        return new Alert(id, key, message, detail, fired, time, told);
    }

    Alert saying(String changed) {
        return new Alert(id, key, changed, detail, fired, cleared, told);
    }

    Alert toldSoFar() {
        return new Alert(id, key, message, detail, fired, cleared, cleared == null ? Told.FIRED : Told.ALL);
    }

    AlertInfo info(boolean silenced) {
        return new AlertInfo(
                key.rule(),
                key.node(),
                cleared == null ? "firing" : "cleared",
                message,
                detail,
                fired.toString(),
                Objects.toString(cleared, null),
                silenced);
    }

    static List<Alert> load(Handle sql) {
        return sql.createQuery("SELECT * FROM alerts")
                .map((row, context) -> new Alert(
                        row.getLong("id"),
                        new Key(row.getString("rule_name"), row.getString("node")),
                        Utf8.text(row, "message"),
                        Utf8.text(row, "detail"),
                        Instant.ofEpochMilli(row.getLong("fired")),
                        row.getObject("cleared") == null ? null : Instant.ofEpochMilli(row.getLong("cleared")),
                        Told.valueOf(row.getString("told"))))
                .list();
    }

    void save(Handle sql) {
        sql.execute(
                "REPLACE INTO alerts (id, rule_name, node, message, detail, fired, cleared, told)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                id,
                key.rule(),
                key.node(),
                Utf8.bytes(message),
                Utf8.bytes(detail),
                fired.toEpochMilli(),
                cleared == null ? null : cleared.toEpochMilli(),
                told.name());
    }
}
