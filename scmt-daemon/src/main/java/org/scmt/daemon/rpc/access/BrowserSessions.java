package org.scmt.daemon.rpc.access;

import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;
import org.slf4j.LoggerFactory;

/** The store of browser logins. Each belongs to a token, and ends with it. They survive a restart and a takeover. */
public final class BrowserSessions {
    public static final Duration LINK_LIFE = Duration.ofMinutes(10);
    public static final Duration LIFE = Duration.ofDays(30);
    private static final int MAX_PER_TOKEN = 20;

    private final Tokens tokens;
    private final Database database;
    /** Both maps are keyed by the hash of the secret. */
    private final Map<String, Session> links = new HashMap<>();

    private final Map<String, Session> sessions = new ConcurrentHashMap<>();

    private record Session(String tokenId, Instant end) {}

    public BrowserSessions(Tokens tokens, Database database) {
        this.tokens = tokens;
        this.database = database;
        Database.RowReader<Session> session =
                row -> new Session(row.getString("token_id"), Instant.ofEpochMilli(row.getLong("ends")));
        database.list(row -> Map.entry(row.getString("hash"), session.read(row)), "SELECT * FROM logins")
                .forEach(login -> sessions.put(login.getKey(), login.getValue()));
    }

    /** Returns a one-time login code. Unlike a token, it is harmless in a browser's history. */
    public synchronized String invite(Caller caller) {
        Session link = passFor(caller, LINK_LIFE);
        evictedBy(link, links).forEach(links::remove);
        String code = Tokens.random();
        links.put(Tokens.hash(code), link);
        return code;
    }

    public synchronized Optional<Caller> redeem(String code) {
        return holder(links.remove(Tokens.hash(code)));
    }

    /** Starts a session. Returns its key, which only the dashboard's own page sees. */
    public synchronized String begin(Caller caller) {
        Session session = passFor(caller, LIFE);
        List<String> old = evictedBy(session, sessions);
        String key = Tokens.random();
        String hash = Tokens.hash(cookieFor(key));
        try {
            database.writeDurably(sql -> {
                old.forEach(gone -> sql.execute("DELETE FROM logins WHERE hash = ?", gone));
                long ends = session.end().toEpochMilli();
                sql.execute(
                        "INSERT INTO logins (hash, token_id, ends) VALUES (?, ?, ?)", hash, session.tokenId(), ends);
            });
        } catch (JdbiException e) {
            // The login must still work, because the dashboard is needed most when the disk is full.
            LoggerFactory.getLogger(BrowserSessions.class)
                    .warn("A login lasts only until the next restart: {}", Database.causeOf(e));
        }
        old.forEach(sessions::remove);
        sessions.put(hash, session);
        return key;
    }

    /** Returns a hash, so the key cannot be derived from the cookie. */
    public static String cookieFor(String key) {
        return Tokens.hash(key);
    }

    public Optional<Caller> callerOf(String cookie) {
        return holder(sessions.get(Tokens.hash(cookie)));
    }

    public synchronized void end(String cookie) {
        sessions.remove(Tokens.hash(cookie));
        database.writeDurably(sql -> sql.execute("DELETE FROM logins WHERE hash = ?", Tokens.hash(cookie)));
    }

    private Session passFor(Caller caller, Duration life) {
        return new Session(
                tokens.idOf(caller).orElseThrow(() -> new Refusal(Refusal.Code.DENIED, "That token has been revoked.")),
                Instant.now().plus(life));
    }

    private Optional<Caller> holder(@Nullable Session session) {
        return Optional.ofNullable(session)
                .filter(valid -> valid.end().isAfter(Instant.now()))
                .flatMap(valid -> tokens.callerWithId(valid.tokenId()));
    }

    /** Returns the sessions to evict: those that have ended and, at the limit, this token's oldest. */
    private List<String> evictedBy(Session next, Map<String, Session> passes) {
        return Stream.concat(
                        passes.entrySet().stream()
                                .filter(session -> holder(session.getValue()).isEmpty()),
                        passes.entrySet().stream()
                                .filter(session -> session.getValue().tokenId().equals(next.tokenId()))
                                .sorted(Map.Entry.comparingByValue(
                                        Comparator.comparing(Session::end).reversed()))
                                .skip(MAX_PER_TOKEN - 1))
                .map(Map.Entry::getKey)
                .toList();
    }
}
