package org.scmt.daemon.batch.jobs;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.database.Utf8;

/**
 * Who submitted a job or a sweep, and to which queue.
 *
 * @param mail the address to notify when it ends, or empty
 */
public record SubmissionInfo(String user, String queue, String description, String mail, Instant submitted) {
    static SubmissionInfo of(ResultSet row) throws SQLException {
        return new SubmissionInfo(
                row.getString("user_name"),
                row.getString("queue_name"),
                Utf8.text(row, "description"),
                Utf8.text(row, "mail"),
                Instant.ofEpochMilli(row.getLong("submitted")));
    }

    /** The columns that both tables start with, and then the others. */
    @Nullable
    Object[] row(int id, @Nullable Object... others) {
        return ArrayUtils.addAll(
                new Object[] {id, user, queue, Utf8.bytes(description), Utf8.bytes(mail), submitted.toEpochMilli()},
                others);
    }
}
