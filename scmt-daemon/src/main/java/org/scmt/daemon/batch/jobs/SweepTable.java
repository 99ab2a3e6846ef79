package org.scmt.daemon.batch.jobs;

import java.util.List;
import org.jdbi.v3.core.Handle;
import org.scmt.daemon.base.database.Utf8;

/** Reads and writes sweeps in the database. */
final class SweepTable {
    private SweepTable() {}

    static List<Sweep> all(Handle sql) {
        return sql.createQuery("SELECT * FROM sweeps")
                .map((row, context) -> new Sweep(
                        row.getInt("id"),
                        SubmissionInfo.of(row),
                        Utf8.text(row, "plan_file"),
                        row.getInt("jobs"),
                        new Sweep.Tally(
                                JobState.valueOf(row.getString("state")),
                                row.getInt("done"),
                                row.getInt("failed"),
                                Utf8.text(row, "reason"))))
                .list();
    }

    static void write(Handle sql, Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        sql.execute(
                "REPLACE INTO sweeps (id, user_name, queue_name, description, mail, submitted, plan_file, jobs, state, done, failed, reason)"
                        + " VALUES (?" + ", ?".repeat(11) + ")",
                sweep.info()
                        .row(
                                sweep.id(),
                                Utf8.bytes(sweep.plan()),
                                sweep.jobs(),
                                tally.state().name(),
                                tally.done(),
                                tally.failed(),
                                Utf8.bytes(tally.reason())));
    }
}
