package org.scmt.daemon.batch.usage;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.batch.jobs.SlurmName;

/** Reads and writes Slurm runs in the database. */
record RunTable(Database database) {
    private static final Duration KEPT = Duration.ofDays(400);

    /** Storing a run twice changes nothing. */
    void add(List<SlurmRun> runs) {
        database.write(sql -> {
            runs.forEach(run -> sql.execute(
                    "REPLACE INTO slurm_runs (slurm_id, user_name, queue_name, kind, number, cores, submitted, started, ended) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    run.slurmId(),
                    run.user(),
                    run.queue(),
                    run.kind().name(),
                    run.number(),
                    run.cores(),
                    run.submitted().getEpochSecond(),
                    run.started().getEpochSecond(),
                    run.ended().getEpochSecond()));
            sql.execute(
                    "DELETE FROM slurm_runs WHERE ended < ?",
                    Instant.now().minus(KEPT).getEpochSecond());
        });
    }

    Instant latestEnd() {
        String query = "SELECT COALESCE(MAX(ended), 0) FROM slurm_runs";
        return Instant.ofEpochSecond(database.list(row -> row.getLong(1), query).get(0));
    }

    /** Reads one day at a time, so that a long history is never all in memory. */
    void forEach(Instant since, Consumer<SlurmRun> consumer) {
        long day = Duration.ofDays(1).toSeconds();
        long last = latestEnd().getEpochSecond();
        for (long from = Math.max(since.getEpochSecond(), last - KEPT.toSeconds()); from <= last; from += day) {
            database.list(RunTable::read, "SELECT * FROM slurm_runs WHERE ended >= ? AND ended < ?", from, from + day)
                    .forEach(consumer);
        }
    }

    private static SlurmRun read(ResultSet row) throws SQLException {
        return new SlurmRun(
                row.getLong("slurm_id"),
                row.getString("user_name"),
                row.getString("queue_name"),
                SlurmName.Kind.valueOf(row.getString("kind")),
                row.getLong("number"),
                row.getInt("cores"),
                Instant.ofEpochSecond(row.getLong("submitted")),
                Instant.ofEpochSecond(row.getLong("started")),
                Instant.ofEpochSecond(row.getLong("ended")));
    }
}
