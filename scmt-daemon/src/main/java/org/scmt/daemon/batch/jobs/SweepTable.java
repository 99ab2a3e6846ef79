package org.scmt.daemon.batch.jobs;

import java.sql.ResultSet;
import java.sql.SQLException;
import org.jdbi.v3.core.Handle;
import org.scmt.daemon.base.database.Utf8;

/** Reads and writes sweeps in the database. */
final class SweepTable {
    private SweepTable() {}

    static Sweep read(ResultSet row) throws SQLException {
        JobState state = JobState.valueOf(row.getString("state"));
        Sweep.Tally tally = new Sweep.Tally(state, row.getInt("done"), row.getInt("failed"), Utf8.text(row, "reason"));
        return new Sweep(
                row.getInt("id"), SubmissionInfo.of(row), Utf8.text(row, "plan_file"), row.getInt("jobs"), tally);
    }

    static void write(Handle sql, Sweep sweep) {
        Sweep.Tally tally = sweep.tally();
        byte[] plan = Utf8.bytes(sweep.plan());
        byte[] reason = Utf8.bytes(tally.reason());
        String state = tally.state().name();
        sql.execute(
                "REPLACE INTO sweeps (id, user_name, queue_name, description, mail, submitted, plan_file, jobs, state, done, failed, reason)"
                        + " VALUES (?" + ", ?".repeat(11) + ")",
                sweep.info().row(sweep.id(), plan, sweep.jobs(), state, tally.done(), tally.failed(), reason));
    }
}
