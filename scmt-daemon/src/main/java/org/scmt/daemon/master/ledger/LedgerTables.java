package org.scmt.daemon.master.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Ipv4;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.master.steps.Trigger;

/** Reads and writes the ledger's tables. */
final class LedgerTables {
    private LedgerTables() {}

    static Map<String, HostLedger> load(Handle sql) {
        Map<String, HostLedger> hostLedgers = new HashMap<>();
        Function<String, HostLedger> ledger = target -> hostLedgers.computeIfAbsent(
                target, blank -> new HostLedger(new HashMap<>(), new HashMap<>(), new HashSet<>(), new HashMap<>()));
        sql.createQuery("SELECT * FROM step_runs")
                .map((row, context) -> Map.entry(row.getString("target"), run(row)))
                .forEach(row -> ledger.apply(row.getKey())
                        .outcomes()
                        .put(row.getValue().id(), row.getValue().outcome()));
        sql.createQuery("SELECT * FROM setups")
                .map((row, context) ->
                        Map.entry(row.getString("target"), Map.of(Utf8.text(row, "owner"), row.getBoolean("passed"))))
                .forEach(row -> ledger.apply(row.getKey()).setups().putAll(row.getValue()));
        sql.createQuery("SELECT * FROM announcements")
                .map((row, context) -> Map.entry(row.getString("target"), announcement(row)))
                .forEach(row -> ledger.apply(row.getKey()).announcements().add(row.getValue()));
        sql.createQuery("SELECT * FROM step_trials")
                .map((row, context) -> Map.entry(
                        row.getString("target"),
                        Map.of(stepId(row, ""), new Trial(row.getString("version"), row.getBoolean("passed")))))
                .forEach(row -> ledger.apply(row.getKey()).trials().putAll(row.getValue()));
        return hostLedgers;
    }

    static List<StepRun> runs(Database database, String target, String subject) {
        String query = "SELECT * FROM step_runs WHERE target = ? AND subject LIKE ? ORDER BY started";
        return database.list(LedgerTables::run, query, target, subject);
    }

    static void save(Handle sql, String target, StepRun run) {
        StepId id = run.id();
        sql.execute(
                "REPLACE INTO step_runs (target, owner, event, subject, step, digest, exit_status, started, millis, output)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                target,
                Utf8.bytes(id.owner()),
                id.trigger().name(),
                id.subject(),
                Utf8.bytes(id.step()),
                run.digest(),
                run.exit(),
                run.started().toEpochMilli(),
                run.duration().toMillis(),
                Utf8.bytes(run.output()));
    }

    /** Writes only the differences between the two host ledgers. */
    static void saveChanges(Handle sql, String target, HostLedger before, HostLedger after) {
        after.outcomes().forEach((id, outcome) -> {
            if (!outcome.equals(before.outcomes().get(id))) {
                sql.execute(
                        "UPDATE step_runs SET digest = ? WHERE target = ? AND owner = ? AND event = ? AND subject = ? AND step = ?",
                        outcome.digest(),
                        target,
                        Utf8.bytes(id.owner()),
                        id.trigger().name(),
                        id.subject(),
                        Utf8.bytes(id.step()));
            }
        });
        onlyIn(before.setups().keySet(), after.setups().keySet())
                .forEach(owner ->
                        sql.execute("DELETE FROM setups WHERE target = ? AND owner = ?", target, Utf8.bytes(owner)));
        String setUp = "REPLACE INTO setups (target, owner, passed) VALUES (?, ?, ?)";
        onlyIn(after.setups().entrySet(), before.setups().entrySet())
                .forEach(setup -> sql.execute(setUp, target, Utf8.bytes(setup.getKey()), setup.getValue()));
        onlyIn(after.trials().entrySet(), before.trials().entrySet())
                .forEach(trial -> sql.execute(
                        "REPLACE INTO step_trials (target, owner, event, step, version, passed) VALUES (?, ?, ?, ?, ?, ?)",
                        target,
                        Utf8.bytes(trial.getKey().owner()),
                        trial.getKey().trigger().name(),
                        Utf8.bytes(trial.getKey().step()),
                        trial.getValue().version(),
                        trial.getValue().passed()));
        String withdraw = "DELETE FROM announcements WHERE target = ? AND owner = ? AND node = ?";
        onlyIn(before.announcements(), after.announcements())
                .forEach(gone -> sql.execute(withdraw, target, Utf8.bytes(gone.owner()), gone.node()));
        onlyIn(after.announcements(), before.announcements())
                .forEach(told -> sql.execute(
                        "REPLACE INTO announcements (target, owner, node, tenure, id, name, address, mac)"
                                + " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        target,
                        Utf8.bytes(told.owner()),
                        told.node(),
                        told.upCount(),
                        told.id(),
                        told.name(),
                        told.address().toString(),
                        told.mac()));
    }

    static void delete(Handle sql, String target) {
        sql.execute("DELETE FROM step_runs WHERE target = ?", target);
        sql.execute("DELETE FROM setups WHERE target = ?", target);
        sql.execute("DELETE FROM step_trials WHERE target = ?", target);
    }

    private static <T> Stream<T> onlyIn(Set<T> these, Set<T> others) {
        return these.stream().filter(one -> !others.contains(one));
    }

    private static StepId stepId(ResultSet row, String subject) throws SQLException {
        return new StepId(
                Utf8.text(row, "owner"), Trigger.valueOf(row.getString("event")), subject, Utf8.text(row, "step"));
    }

    private static StepRun run(ResultSet row) throws SQLException {
        return new StepRun(
                stepId(row, row.getString("subject")),
                row.getString("digest"),
                row.getInt("exit_status"),
                Instant.ofEpochMilli(row.getLong("started")),
                Duration.ofMillis(row.getLong("millis")),
                Utf8.text(row, "output"));
    }

    private static Announcement announcement(ResultSet row) throws SQLException {
        return new Announcement(
                Utf8.text(row, "owner"),
                row.getString("node"),
                row.getInt("tenure"),
                row.getInt("id"),
                row.getString("name"),
                Ipv4.parse(row.getString("address")),
                row.getString("mac"));
    }
}
