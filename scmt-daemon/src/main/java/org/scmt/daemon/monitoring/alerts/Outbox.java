package org.scmt.daemon.monitoring.alerts;

import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.base.events.EventLog;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Messages on their way. Each channel gets its own in order, and one that fails holds up no other. */
public final class Outbox implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);
    private static final int MAX_WAITING = 500;

    private final Database database;
    private final EventLog events;
    private final String cluster;
    private final List<Sender> senders;

    private record Message(long id, String channel, Instant created, String subject) {}

    public Outbox(Database database, EventLog events, String cluster, List<Channel> channels) {
        this.database = database;
        this.events = events;
        this.cluster = cluster;
        this.senders = channels.stream().map(Sender::new).toList();
        List<String> names = channels.stream().map(Channel::name).toList();
        waiting().stream().filter(message -> !names.contains(message.channel())).forEach(this::discard);
    }

    /** As part of the caller's transaction, after which it must call wake. */
    void add(Handle sql, List<AlertInfo> news) {
        if (news.isEmpty()) {
            return;
        }
        Notification notification = Notification.of(cluster, news);
        long id = sql.createQuery("SELECT COALESCE(MAX(id), 0) FROM outbox")
                .mapTo(long.class)
                .one();
        for (Sender sender : senders) {
            sql.execute(
                    "INSERT INTO outbox VALUES (?, ?, ?, ?, ?)",
                    ++id,
                    Utf8.bytes(sender.channel.name()),
                    System.currentTimeMillis(),
                    Utf8.bytes(notification.subject()),
                    Utf8.bytes(sender.channel.bodyOf(notification)));
        }
        sql.execute("DELETE FROM outbox WHERE id <= ?", id - (long) MAX_WAITING * senders.size());
    }

    public void wake() {
        senders.forEach(sender -> sender.timers.after(Duration.ZERO, sender::deliverAll));
    }

    public List<Channel> channels() {
        return senders.stream().map(sender -> sender.channel).toList();
    }

    public List<AlertSetup.Delivery> undelivered() {
        return waiting().stream()
                .flatMap(message -> senders.stream()
                        .filter(sender -> sender.channel.name().equals(message.channel()))
                        .map(sender -> new AlertSetup.Delivery(
                                message.channel(),
                                message.subject(),
                                message.created().toString(),
                                sender.failures.get(),
                                sender.error)))
                .toList();
    }

    private List<Message> waiting() {
        return database.read(sql -> sql.createQuery("SELECT id, channel, created, subject FROM outbox ORDER BY id")
                .map((row, context) -> new Message(
                        row.getLong("id"),
                        Utf8.text(row, "channel"),
                        Instant.ofEpochMilli(row.getLong("created")),
                        Utf8.text(row, "subject")))
                .list());
    }

    private void discard(Message message) {
        database.write(sql -> sql.execute("DELETE FROM outbox WHERE id = ?", message.id()));
    }

    @Override
    public void close() {
        senders.forEach(sender -> sender.timers.close());
    }

    private final class Sender {
        private final Channel channel;
        private final Timers timers = new Timers("alerts");
        private final AtomicInteger failures = new AtomicInteger();
        private volatile @Nullable String error;
        private Deadline due = Deadline.now();

        Sender(Channel channel) {
            this.channel = channel;
        }

        void deliverAll() {
            if (!due.hasPassed()) {
                return;
            }
            try {
                for (Message message : waiting()) {
                    if (message.channel().equals(channel.name())) {
                        deliver(message);
                    }
                }
            } catch (IOException | RuntimeException e) {
                error = e instanceof IOException ? e.getMessage() : e.getClass().getSimpleName();
                due = Deadline.backOff(failures.incrementAndGet(), FIRST_RETRY, LONGEST_RETRY);
                timers.after(due.remaining(), this::deliverAll);
                if (failures.get() == 1) {
                    events.add(
                            EventLog.Kind.WARNING,
                            null,
                            "An alert could not go by " + channel.name() + ", and is tried again: " + error + ".");
                }
            }
        }

        private void deliver(Message message) throws IOException {
            Optional<String> body = database.read(sql -> sql.select("SELECT body FROM outbox WHERE id = ?", message.id())
                    .map((row, context) -> Utf8.text(row, "body"))
                    .findOne());
            if (body.isPresent() && failures.get() == 0) {
                channel.deliver(message.subject(), body.get());
            } else if (body.isPresent()) {
                new DeliveryRetry(channel, cluster, "scmt alerts --all")
                        .deliver(message.subject(), body.get())
                        .ifPresent(why -> events.add(
                                EventLog.Kind.WARNING,
                                null,
                                "An alert went by " + channel.name() + " only in short: " + why + "."));
            }
            discard(message);
            failures.set(0);
            error = null;
        }
    }
}
