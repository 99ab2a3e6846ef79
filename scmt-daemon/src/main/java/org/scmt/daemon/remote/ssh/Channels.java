package org.scmt.daemon.remote.ssh;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.function.IOSupplier;
import org.scmt.daemon.remote.shell.Duplex;

/** Starts any number of programs on a host. sshd allows ten channels in a session, so it opens more as needed. */
public final class Channels implements Duplex.Starter, Closeable {
    /** The persistent session's other channels are for steps and probes. */
    private static final int IN_KEPT_SESSION = 5;

    private static final int IN_FURTHER_SESSION = 9;

    private final Session kept;
    private final IOSupplier<Session> login;
    private final Object loggingIn = new Object();
    private final Map<Session, Integer> free = new LinkedHashMap<>();

    public Channels(Session kept, IOSupplier<Session> login) {
        this.kept = kept;
        this.login = login;
        free.put(kept, IN_KEPT_SESSION);
    }

    @Override
    public Duplex start(List<String> command, Duration limit) throws IOException {
        Session session = take().orElse(null);
        Session chosen = session != null ? session : takeAnother();
        return chosen.talkTo(command, limit, () -> giveBack(chosen));
    }

    /** One login at a time, because sshd drops some connections when many arrive together. */
    private Session takeAnother() throws IOException {
        synchronized (loggingIn) {
            Session session = take().orElse(null);
            if (session == null) {
                session = login.get();
                synchronized (this) {
                    free.put(session, IN_FURTHER_SESSION - 1);
                }
            }
            return session;
        }
    }

    private synchronized Optional<Session> take() {
        Optional<Session> found = free.entrySet().stream()
                .filter(room -> room.getValue() > 0)
                .map(Map.Entry::getKey)
                .findFirst();
        found.ifPresent(session -> free.merge(session, -1, Integer::sum));
        return found;
    }

    private void giveBack(Session session) {
        boolean unused;
        synchronized (this) {
            free.merge(session, 1, Integer::sum);
            unused = !session.equals(kept) && free.remove(session, IN_FURTHER_SESSION);
        }
        if (unused) {
            session.close();
        }
    }

    @Override
    public void close() {
        List<Session> all;
        synchronized (this) {
            all = List.copyOf(free.keySet());
        }
        all.forEach(Session::close);
    }
}
