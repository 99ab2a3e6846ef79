package org.scmt.daemon.alerts;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;
import org.scmt.api.AlertInfo;
import org.scmt.api.AlertSetup;
import org.scmt.daemon.common.Deadline;
import org.scmt.daemon.common.Timers;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.database.Utf8;
import org.scmt.daemon.events.EventLog;

/** Messages on their way. Each channel gets its own in order, and one that fails holds up no other. */
public final class Outbox implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(10);
    private static final int MAX_WAITING = 500;

    private final Database database;
    private final EventLog events;
    private final String cluster;
    private final List<Courier> couriers;

    private record Letter(long id, String channel, Instant created, String subject) {}

    public Outbox(Database database, EventLog events, String cluster, List<Channel> channels) {
        this.database = database;
        this.events = events;
        this.cluster = cluster;
        this.couriers = channels.stream().map(Courier::new).toList();
        List<String> names = channels.stream().map(Channel::name).toList();
        waiting().stream().filter(letter -> !names.contains(letter.channel())).forEach(this::discard);
    }

    /** As part of the caller's transaction, after which it must call wake. */
    void add(Handle sql, List<AlertInfo> news) {
        if (news.isEmpty()) {
            return;
        }
        Notice notice = Notice.of(cluster, news);
        long id = sql.createQuery("SELECT COALESCE(MAX(id), 0) FROM outbox")
                .mapTo(long.class)
                .one();
        for (Courier courier : couriers) {
            sql.execute(
                    "INSERT INTO outbox VALUES (?, ?, ?, ?, ?)",
                    ++id,
                    Utf8.bytes(courier.channel.name()),
                    System.currentTimeMillis(),
                    Utf8.bytes(notice.subject()),
                    Utf8.bytes(courier.channel.bodyOf(notice)));
        }
        sql.execute("DELETE FROM outbox WHERE id <= ?", id - (long) MAX_WAITING * couriers.size());
    }

    public void wake() {
        couriers.forEach(courier -> courier.timers.after(Duration.ZERO, courier::deliverAll));
    }

    public List<Channel> channels() {
        return couriers.stream().map(courier -> courier.channel).toList();
    }

    public List<AlertSetup.Delivery> undelivered() {
        return waiting().stream()
                .flatMap(letter -> couriers.stream()
                        .filter(courier -> courier.channel.name().equals(letter.channel()))
                        .map(courier -> new AlertSetup.Delivery(
                                letter.channel(),
                                letter.subject(),
                                letter.created().toString(),
                                courier.failures.get(),
                                courier.error)))
                .toList();
    }

    private List<Letter> waiting() {
        return database.read(sql -> sql.createQuery("SELECT id, channel, created, subject FROM outbox ORDER BY id")
                .map((row, context) -> new Letter(
                        row.getLong("id"),
                        Utf8.text(row, "channel"),
                        Instant.ofEpochMilli(row.getLong("created")),
                        Utf8.text(row, "subject")))
                .list());
    }

    private void discard(Letter letter) {
        database.write(sql -> sql.execute("DELETE FROM outbox WHERE id = ?", letter.id()));
    }

    @Override
    public void close() {
        couriers.forEach(courier -> courier.timers.close());
    }

    private final class Courier {
        private final Channel channel;
        private final Timers timers = new Timers("alerts");
        private final AtomicInteger failures = new AtomicInteger();
        private volatile @Nullable String error;
        private Deadline due = Deadline.now();

        Courier(Channel channel) {
            this.channel = channel;
        }

        void deliverAll() {
            if (!due.hasPassed()) {
                return;
            }
            try {
                for (Letter letter : waiting()) {
                    if (letter.channel().equals(channel.name())) {
                        deliver(letter);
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

        private void deliver(Letter letter) throws IOException {
            Optional<String> body = database.read(sql -> sql.select("SELECT body FROM outbox WHERE id = ?", letter.id())
                    .map((row, context) -> Utf8.text(row, "body"))
                    .findOne());
            if (body.isPresent() && failures.get() == 0) {
                channel.deliver(letter.subject(), body.get());
            } else if (body.isPresent()) {
                new Retry(channel, cluster, "scmt alerts --all")
                        .deliver(letter.subject(), body.get())
                        .ifPresent(why -> events.add(
                                EventLog.Kind.WARNING,
                                null,
                                "An alert went by " + channel.name() + " only in short: " + why + "."));
            }
            discard(letter);
            failures.set(0);
            error = null;
        }
    }
}
