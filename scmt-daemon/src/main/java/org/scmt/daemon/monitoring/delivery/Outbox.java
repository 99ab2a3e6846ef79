package org.scmt.daemon.monitoring.delivery;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Utf8;
import org.scmt.daemon.base.events.EventLog;

/** A stored queue of outgoing messages. Each channel gets its messages in order, and a failing one delays no other. */
public final class Outbox implements AutoCloseable {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(5);
    private static final int AT_ONCE = 8;

    public enum Topic {
        ALERT("An alert", "scmt alerts --all", Duration.ofMinutes(10), Duration.ofDays(3650), 500),
        JOB("A job's mail", "scmt jobs", Duration.ofHours(1), Duration.ofDays(1), 20_000);

        private final String noun;
        private final String command;
        private final Duration longestRetry;
        private final Duration maxAge;
        private final int maxWaiting;

        Topic(String noun, String command, Duration longestRetry, Duration maxAge, int maxWaiting) {
            this.noun = noun;
            this.command = command;
            this.longestRetry = longestRetry;
            this.maxAge = maxAge;
            this.maxWaiting = maxWaiting;
        }
    }

    private record Message(long id, String channel, Instant created, String subject) {}

    private record Failure(int count, Deadline due, String error) {}

    private final Topic topic;
    private final Database database;
    private final EventLog events;
    private final String cluster;
    private final Function<String, Optional<Channel>> channels;
    private final Timers timers = new Timers("outbox");
    private final ExecutorService senders = Timers.pool("send", AT_ONCE);
    private final AtomicBoolean news = new AtomicBoolean(true);
    private final Set<String> busy = ConcurrentHashMap.newKeySet();
    private final Map<String, Failure> failures = new ConcurrentHashMap<>();

    /** The function finds a channel by name. Messages for an unknown channel are dropped. */
    public Outbox(
            Topic topic,
            Database database,
            EventLog events,
            String cluster,
            Function<String, Optional<Channel>> channels) {
        this.topic = topic;
        this.database = database;
        this.events = events;
        this.cluster = cluster;
        this.channels = channels;
        // In case wake() was called before the commit, or failed on a database error.
        timers.every(Duration.ofMinutes(1), this::startSenders);
    }

    public String cluster() {
        return cluster;
    }

    /** Runs in the caller's transaction, after which the caller must call wake. */
    public void add(Handle sql, String channel, String subject, String body) {
        sql.execute(
                "INSERT INTO messages (topic, channel, created, subject, body) VALUES (?, ?, ?, ?, ?)",
                topic.name(),
                Utf8.bytes(channel),
                System.currentTimeMillis(),
                Utf8.bytes(subject),
                Utf8.bytes(body));
        news.set(true);
    }

    public void wake() {
        if (news.getAndSet(false)) {
            timers.after(Duration.ZERO, this::startSenders);
        }
    }

    /** Ends the pauses after failures, because an edit of the settings may have removed their cause. */
    public void retryNow() {
        failures.replaceAll(
                (name, failure) -> new Failure(failure.count(), Deadline.after(Duration.ZERO), failure.error()));
        timers.after(Duration.ZERO, this::startSenders);
    }

    public List<AlertSetup.Delivery> undelivered() {
        return waiting().stream()
                .map(message -> {
                    Optional<Failure> failure = Optional.ofNullable(failures.get(message.channel()));
                    return new AlertSetup.Delivery(
                            message.channel(),
                            message.subject(),
                            message.created().toString(),
                            failure.map(Failure::count).orElse(0),
                            failure.map(Failure::error).orElse(null));
                })
                .toList();
    }

    private List<Message> waiting() {
        return database.read(sql -> sql.select(
                        "SELECT id, channel, created, subject FROM messages WHERE topic = ? ORDER BY id", topic.name())
                .map((row, context) -> new Message(
                        row.getLong("id"),
                        Utf8.text(row, "channel"),
                        Instant.ofEpochMilli(row.getLong("created")),
                        Utf8.text(row, "subject")))
                .list());
    }

    private synchronized void startSenders() {
        // A busy sender may delete the messages read here. It checks for more when it ends.
        Set<String> skipped = Set.copyOf(busy);
        waiting().stream().collect(Collectors.groupingBy(Message::channel)).forEach((name, messages) -> {
            Failure failure = failures.get(name);
            if (!skipped.contains(name) && (failure == null || failure.due().hasPassed()) && busy.add(name)) {
                senders.execute(() -> send(name, messages));
            }
        });
    }

    private void send(String name, List<Message> messages) {
        Optional<Channel> channel = channels.apply(name);
        if (channel.isEmpty()) {
            failures.remove(name);
        }
        Duration pause = Duration.ZERO;
        try {
            int left = messages.size();
            for (Message message : messages) {
                if (channel.isPresent()
                        && left-- <= topic.maxWaiting
                        && message.created().plus(topic.maxAge).isAfter(Instant.now())) {
                    deliver(channel.get(), message);
                    failures.remove(name);
                }
                database.write(sql -> sql.execute("DELETE FROM messages WHERE id = ?", message.id()));
            }
        } catch (IOException | RuntimeException e) {
            int count =
                    Optional.ofNullable(failures.get(name)).map(Failure::count).orElse(0) + 1;
            Failure failure = new Failure(
                    count,
                    Deadline.backOff(count, FIRST_RETRY, topic.longestRetry),
                    e instanceof IOException
                            ? String.valueOf(e.getMessage())
                            : e.getClass().getSimpleName());
            failures.put(name, failure);
            pause = failure.due().remaining();
            if (count == 1) {
                warn(" could not be sent by " + channel.map(Channel::name).orElse(name) + ", and will be retried: "
                        + failure.error());
            }
        }
        busy.remove(name);
        timers.after(pause, this::startSenders);
    }

    private void deliver(Channel channel, Message message) throws IOException {
        String body = database.read(sql -> sql.select("SELECT body FROM messages WHERE id = ?", message.id())
                .map((row, context) -> Utf8.text(row, "body"))
                .one());
        if (failures.containsKey(message.channel())) {
            new DeliveryRetry(channel, cluster, topic.command)
                    .deliver(message.subject(), body)
                    .ifPresent(why -> warn(" was sent by " + channel.name() + " only in short form: " + why));
        } else {
            channel.deliver(message.subject(), body);
        }
    }

    private void warn(String what) {
        events.add(EventLog.Kind.WARNING, null, topic.noun + what + ".");
    }

    @Override
    public void close() {
        timers.close();
        senders.shutdown();
    }
}
