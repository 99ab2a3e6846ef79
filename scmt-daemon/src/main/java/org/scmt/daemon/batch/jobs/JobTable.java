package org.scmt.daemon.batch.jobs;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.invoked.Json;

/** Reads and writes jobs in the database. */
final class JobTable {
    /** An ended job's command is cut to this length, because it is only shown and counts against no quota. */
    private static final int KEPT_OF_COMMAND = 8000;

    private JobTable() {}

    static BatchJob read(ResultSet row) throws SQLException {
        List<String> words = List.of(Utf8.text(row, "words").split("\0", -1));
        BatchJob.Work work = new BatchJob.Work(
                words.subList(0, words.size() - 1),
                Utf8.text(row, "directory"),
                row.getInt("retries"),
                options(row),
                row.getInt("framework"));
        BatchJob.Run run = new BatchJob.Run(
                JobState.valueOf(row.getString("state")),
                row.getLong("slurm_id"),
                row.getInt("reruns"),
                Utf8.text(row, "nodes"),
                time(row.getObject("started", Long.class)),
                time(row.getObject("ended", Long.class)),
                row.getObject("exit_status", Integer.class),
                Utf8.text(row, "reason"));
        return new BatchJob(row.getInt("id"), SubmissionInfo.of(row), work, run);
    }

    private static JobOptions options(ResultSet row) throws SQLException {
        byte[] json = row.getBytes("options");
        try {
            return json == null ? JobOptions.ofTasks(row.getInt("tasks")) : Json.CODEC.beanFrom(JobOptions.class, json);
        } catch (IOException e) {
            throw new SQLException("The options of job " + row.getInt("id") + " are damaged", e);
        }
    }

    static void write(Handle sql, BatchJob job) {
        BatchJob.Work work = job.work();
        BatchJob.Run run = job.run();
        int kept = run.state().isOver() ? KEPT_OF_COMMAND : Integer.MAX_VALUE;
        String words = StringUtils.abbreviate(String.join("\0", work.words()), " [the rest was not kept]", kept);
        sql.execute(
                "REPLACE INTO jobs (id, user_name, queue_name, description, mail, submitted, words, directory, tasks, retries, state, slurm_id,"
                        + " reruns, nodes, started, ended, exit_status, reason, options, framework)" + " VALUES (?"
                        + ", ?".repeat(19) + ")",
                job.info()
                        .row(
                                job.id(),
                                Utf8.bytes(words + "\0"),
                                Utf8.bytes(work.directory()),
                                work.options().resources().tasks(),
                                work.retries(),
                                run.state().name(),
                                run.slurmId(),
                                run.reruns(),
                                Utf8.bytes(run.nodes()),
                                millis(run.started()),
                                millis(run.ended()),
                                run.exit(),
                                Utf8.bytes(run.reason()),
                                Utf8.bytes(Json.write(work.options())),
                                work.framework()));
        if (run.state().isOver()) {
            sql.execute("DELETE FROM job_environments WHERE id = ?", job.id());
        }
    }

    private static @Nullable Instant time(@Nullable Long millis) {
        return millis == null ? null : Instant.ofEpochMilli(millis);
    }

    private static @Nullable Long millis(@Nullable Instant time) {
        return time == null ? null : time.toEpochMilli();
    }
}
