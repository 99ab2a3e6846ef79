package org.scmt.daemon.batch.jobs;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.invoked.Refusal;

/** Stores the queues. */
public final class Queues {
    public static final int MAX_QUEUES = 100;

    private final Database database;
    private final Runnable changed;
    private final NavigableMap<String, JobQueue> queues = new ConcurrentSkipListMap<>();

    public Queues(Database database, Runnable changed) {
        this.changed = changed;
        this.database = database;
        database.read(sql -> sql.createQuery("SELECT * FROM queues")
                        .map((row, context) -> new JobQueue(
                                row.getString("name"),
                                row.getInt("weight"),
                                row.getInt("retries"),
                                Duration.ofSeconds(row.getLong("nice_after")),
                                new JobQueue.Limits(
                                        Duration.ofSeconds(row.getLong("default_time")),
                                        Duration.ofSeconds(row.getLong("max_time")),
                                        row.getInt("max_cores"))))
                        .list())
                .forEach(queue -> queues.put(queue.name(), queue));
    }

    public Collection<JobQueue> all() {
        return List.copyOf(queues.values());
    }

    /** A sweep may be resumed after its queue was removed. It then gets the settings of a new queue. */
    public JobQueue termsOf(String name) {
        return queues.getOrDefault(name, JobQueue.fresh(name));
    }

    /** The queue with the typed name, or the default queue if there is no name. */
    public JobQueue chosen(@Nullable String typed) {
        JobQueue queue = queues.get(typed == null ? JobQueue.DEFAULT : nameOf(typed));
        if (queue == null) {
            throw Refusal.badInput("There is no queue " + Text.quote(String.valueOf(typed)) + ". "
                    + Spelling.suggest(String.valueOf(typed), queues.keySet()));
        }
        return queue;
    }

    public static String nameOf(String typed) {
        String name = typed.strip().toLowerCase(Locale.ROOT);
        if (!name.matches("[a-z0-9][a-z0-9._-]{0,31}")) {
            throw Refusal.badInput(Text.quote(typed)
                    + " is not a valid queue name. Use up to 32 of a-z, 0-9, dots, hyphens and underscores.");
        }
        return name;
    }

    public synchronized void save(JobQueue queue) {
        if (queues.size() >= MAX_QUEUES && !queues.containsKey(queue.name())) {
            throw Refusal.badInput("A cluster has at most " + MAX_QUEUES + " queues. Remove one first.");
        }
        TransactionPart.commit(database, saving(queue));
    }

    public TransactionPart saving(JobQueue queue) {
        return new TransactionPart(
                        sql -> sql.execute(
                                "REPLACE INTO queues (name, weight, retries, nice_after, default_time, max_time, max_cores)"
                                        + " VALUES (?, ?, ?, ?, ?, ?, ?)",
                                queue.name(),
                                queue.weight(),
                                queue.retries(),
                                queue.niceAfter().toSeconds(),
                                queue.limits().defaultTime().toSeconds(),
                                queue.limits().maxTime().toSeconds(),
                                queue.limits().maxCores()),
                        () -> queues.put(queue.name(), queue))
                .then(changed);
    }

    public synchronized void remove(JobQueue queue) {
        TransactionPart.commit(database, removing(queue));
    }

    public TransactionPart removing(JobQueue queue) {
        return new TransactionPart(
                sql -> sql.execute("DELETE FROM queues WHERE name = ?", queue.name()),
                () -> queues.remove(queue.name()));
    }
}
