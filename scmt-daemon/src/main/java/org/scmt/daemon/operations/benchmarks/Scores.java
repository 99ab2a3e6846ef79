package org.scmt.daemon.operations.benchmarks;

import java.time.Instant;
import java.util.List;
import org.scmt.daemon.base.database.Database;

/** Stores all benchmark results. */
public record Scores(Database database) {
    /**
     * One score.
     *
     * @param subject a board's MAC, or the plugin whose speed-up it is
     * @param test for a speed-up, the number of nodes
     */
    public record Score(Instant started, String subject, String test, double value, boolean allMembers) {
        boolean isOfBoard() {
            return subject.contains(":");
        }
    }

    public void save(List<Score> scores) {
        String statement =
                "REPLACE INTO benchmark_scores (started, subject, test, score, all_members) VALUES (?, ?, ?, ?, ?)";
        database.write(sql -> scores.forEach(one -> sql.execute(
                statement, one.started().toEpochMilli(), one.subject(), one.test(), one.value(), one.allMembers())));
    }

    /** Oldest first. */
    public List<Score> all() {
        Database.RowReader<Score> score = row -> new Score(
                Instant.ofEpochMilli(row.getLong("started")),
                row.getString("subject"),
                row.getString("test"),
                row.getDouble("score"),
                row.getBoolean("all_members"));
        return database.list(score, "SELECT * FROM benchmark_scores ORDER BY started");
    }
}
