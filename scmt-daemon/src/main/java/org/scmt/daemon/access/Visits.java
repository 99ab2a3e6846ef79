package org.scmt.daemon.access;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.common.Deadline;

/** Browsers' logins. Each stands for a token, and ends with it. They are kept in memory alone. */
public final class Visits {
    public static final Duration LINK_LIFE = Duration.ofMinutes(10);
    public static final Duration LIFE = Duration.ofDays(30);
    private static final int MAX_PER_TOKEN = 20;

    private final Tokens tokens;
    private final Map<String, Pass> links = new LinkedHashMap<>();
    private final Map<String, Pass> visits = new LinkedHashMap<>();

    private record Pass(Caller caller, Deadline end) {}

    public Visits(Tokens tokens) {
        this.tokens = tokens;
    }

    /** A code that opens one visit. Unlike a token, it is harmless in a browser's history. */
    public synchronized String invite(Caller caller) {
        return add(links, caller, LINK_LIFE);
    }

    public synchronized Optional<Caller> redeem(String code) {
        return holder(links.remove(Tokens.hash(code)));
    }

    /** Returns the key, which only the dashboard's own page gets to see. */
    public synchronized String begin(Caller caller) {
        return add(visits, caller, LIFE);
    }

    /** The key cannot be worked out from it. */
    public static String cookieFor(String key) {
        return Tokens.hash(key);
    }

    public synchronized Optional<Caller> callerOf(String cookie) {
        return holder(visits.get(cookie));
    }

    public synchronized void end(String cookie) {
        visits.remove(cookie);
    }

    private Optional<Caller> holder(@Nullable Pass pass) {
        return Optional.ofNullable(pass)
                .filter(valid -> !valid.end().hasPassed())
                .map(Pass::caller)
                .filter(tokens::isValid);
    }

    /** At the limit, the caller's own oldest gives way. */
    private String add(Map<String, Pass> passes, Caller caller, Duration life) {
        passes.values().removeIf(pass -> holder(pass).isEmpty());
        List<String> own = passes.entrySet().stream()
                .filter(pass -> pass.getValue().caller().equals(caller))
                .map(Map.Entry::getKey)
                .toList();
        if (own.size() >= MAX_PER_TOKEN) {
            passes.remove(own.get(0));
        }
        String secret = Tokens.random();
        passes.put(Tokens.hash(secret), new Pass(caller, Deadline.after(life)));
        return secret;
    }
}
