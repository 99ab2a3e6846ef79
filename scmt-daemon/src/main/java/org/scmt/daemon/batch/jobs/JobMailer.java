package org.scmt.daemon.batch.jobs;

import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.monitoring.alerts.Channel;
import org.scmt.daemon.monitoring.alerts.DeliveryRetry;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;

/** Delivers users' mail. An address that fails holds up no other, and a letter is given up after a day. */
public final class JobMailer implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LONGEST_RETRY = Duration.ofHours(1);
    private static final Duration PATIENCE = Duration.ofDays(1);

    private final Database database;
    private final EventLog events;
    private final String cluster;
    private final Function<String, Channel> channels;
    private final Timers timers = new Timers("job-mail");
    private final AtomicBoolean news = new AtomicBoolean(true);
    private final Map<String, Trouble> troubles = new HashMap<>();

    private record Trouble(int failures, Deadline due) {}

    private record Stored(long id, JobMail jobMail) {}

    /** The function gives the channel to an address. */
    public JobMailer(Database database, EventLog events, String cluster, Function<String, Channel> channels) {
        this.database = database;
        this.events = events;
        this.cluster = cluster;
        this.channels = channels;
    }

    /** As part of the caller's transaction, after which it must call wake. */
    void add(Handle sql, JobMail jobMail) {
        if (!jobMail.recipient().isEmpty()) {
            sql.execute(
                    "INSERT INTO job_mail (recipient, created, subject, body) VALUES (?, ?, ?, ?)",
                    Utf8.bytes(jobMail.recipient()),
                    System.currentTimeMillis(),
                    Utf8.bytes("[" + cluster + "] " + jobMail.subject()),
                    Utf8.bytes(jobMail.body()));
            news.set(true);
        }
    }

    public void wake() {
        if (news.getAndSet(false)) {
            timers.after(Duration.ZERO, this::deliverAll);
        }
    }

    private void deliverAll() {
        try {
            deliverStored();
        } catch (JdbiException e) {
            // Or the letters would wait for the next job to end.
            timers.after(FIRST_RETRY, this::deliverAll);
        }
    }

    private void deliverStored() {
        database.write(sql -> sql.execute(
                "DELETE FROM job_mail WHERE created < ?",
                Instant.now().minus(PATIENCE).toEpochMilli()));
        for (List<Stored> page = after(0);
                !page.isEmpty();
                page = after(page.get(page.size() - 1).id())) {
            page.forEach(this::deliver);
        }
    }

    private List<Stored> after(long id) {
        return database.read(sql -> sql.select("SELECT * FROM job_mail WHERE id > ? ORDER BY id LIMIT 200", id)
                .map((row, context) -> new Stored(
                        row.getLong("id"),
                        new JobMail(Utf8.text(row, "recipient"), Utf8.text(row, "subject"), Utf8.text(row, "body"))))
                .list());
    }

    private void deliver(Stored stored) {
        JobMail jobMail = stored.jobMail();
        Trouble trouble = troubles.getOrDefault(jobMail.recipient(), new Trouble(0, Deadline.now()));
        if (!trouble.due().hasPassed()) {
            return;
        }
        try {
            Channel channel = channels.apply(jobMail.recipient());
            if (trouble.failures() == 0) {
                channel.deliver(jobMail.subject(), jobMail.body());
            } else {
                new DeliveryRetry(channel, cluster, "scmt jobs")
                        .deliver(jobMail.subject(), jobMail.body())
                        .ifPresent(why -> events.add(
                                EventLog.Kind.WARNING,
                                null,
                                "A job's mail to " + jobMail.recipient() + " went only in short: " + why + "."));
            }
            troubles.remove(jobMail.recipient());
            database.write(sql -> sql.execute("DELETE FROM job_mail WHERE id = ?", stored.id()));
        } catch (IOException e) {
            Deadline due = Deadline.backOff(trouble.failures() + 1, FIRST_RETRY, LONGEST_RETRY);
            troubles.put(jobMail.recipient(), new Trouble(trouble.failures() + 1, due));
            timers.after(due.remaining(), this::deliverAll);
            if (trouble.failures() == 0) {
                events.add(
                        EventLog.Kind.WARNING,
                        null,
                        "A job's mail to " + jobMail.recipient() + " failed, and is tried again for a day: "
                                + e.getMessage() + ".");
            }
        }
    }

    @Override
    public void close() {
        timers.close();
    }
}
