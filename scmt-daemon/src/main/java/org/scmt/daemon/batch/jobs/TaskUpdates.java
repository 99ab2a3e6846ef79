package org.scmt.daemon.batch.jobs;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/**
 * Stores each state that a task reaches, until its framework confirms it. An update is written in the same transaction
 * as its job, and under the lock of {@link Jobs}. So none is lost, and their ids are in order.
 */
public final class TaskUpdates {
    private static final int PAGE = 500;
    private static final int MAX_UNCONFIRMED = 10_000;

    private final Database database;
    /** Only in memory, so that an old receipt confirms nothing after a restart or a restore. */
    private final Map<Integer, Receipt> receipts = new ConcurrentHashMap<>();

    private long written;
    private volatile long announced;

    /** Some updates, oldest first, and the receipt that confirms them. */
    public record Page(List<FrameworkCalls.TaskInfo> updates, String receipt) {}

    private record Receipt(String text, long lastUpdate) {}

    private record Row(long id, FrameworkCalls.TaskInfo task) {}

    TaskUpdates(Database database) {
        this.database = database;
        written = database.list(row -> row.getLong(1), "SELECT MAX(id) FROM task_updates")
                .get(0);
    }

    /** A short task may end before a poll sees it running. Its framework still hears that it ran. */
    void add(Handle sql, @Nullable BatchJob before, BatchJob after) {
        if (!after.isTask()) {
            return;
        }
        if (before == null) {
            write(sql, after, TaskReport.reached(after, JobState.QUEUED));
        } else if (before.run().started() == null && after.run().started() != null) {
            write(sql, after, TaskReport.reached(after, JobState.RUNNING));
        }
        if (after.run().state().isOver()) {
            write(sql, after, TaskReport.of(after));
        }
    }

    private void write(Handle sql, BatchJob job, FrameworkCalls.TaskInfo task) {
        sql.execute(
                "INSERT INTO task_updates (id, framework, task) VALUES (?, ?, ?)",
                ++written,
                job.work().framework(),
                Utf8.bytes(Json.write(task)));
    }

    /** To be called once the transaction is on disk. */
    void announce() {
        announced = written;
    }

    /** Changes with each new update of any framework, so that a waiting poll need not ask the database. */
    public long version() {
        return announced;
    }

    public Page unconfirmed(Framework framework) {
        String query = "SELECT id, task FROM task_updates WHERE framework = ? ORDER BY id LIMIT ?";
        List<Row> rows = database.list(TaskUpdates::read, query, framework.id(), PAGE);
        if (rows.isEmpty()) {
            return new Page(List.of(), "");
        }
        Receipt receipt = new Receipt(
                UUID.randomUUID().toString(), rows.get(rows.size() - 1).id());
        receipts.put(framework.id(), receipt);
        return new Page(rows.stream().map(Row::task).toList(), receipt.text());
    }

    private static Row read(ResultSet row) throws SQLException {
        try {
            return new Row(row.getLong("id"), Json.CODEC.beanFrom(FrameworkCalls.TaskInfo.class, row.getBytes("task")));
        } catch (IOException e) {
            throw new SQLException("The task update " + row.getLong("id") + " is damaged", e);
        }
    }

    /** Only the latest receipt counts. This is not synced: after a power cut, the updates are only sent again. */
    public void confirm(Framework framework, String text) {
        Receipt receipt = receipts.get(framework.id());
        if (receipt != null && receipt.text().equals(text)) {
            database.write(sql -> sql.execute(
                    "DELETE FROM task_updates WHERE framework = ? AND id <= ?", framework.id(), receipt.lastUpdate()));
            receipts.remove(framework.id(), receipt);
        }
    }

    public void forgetReceipt(Framework framework) {
        receipts.remove(framework.id());
    }

    /** The number of unconfirmed updates. */
    public int countOf(Framework framework) {
        String query = "SELECT COUNT(*) FROM task_updates WHERE framework = ?";
        return database.list(row -> row.getInt(1), query, framework.id()).get(0);
    }

    /** Refuses more tasks for a framework that does not confirm its updates. */
    public void requireRoom(Framework framework) {
        if (countOf(framework) >= MAX_UNCONFIRMED) {
            throw new Refusal(
                    Refusal.Code.BUSY,
                    framework.fullName() + " has not confirmed its last " + MAX_UNCONFIRMED
                            + " updates, so it may start no task. Send each poll's receipt with the next poll.");
        }
    }
}
