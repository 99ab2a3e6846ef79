package org.scmt.invoked.server;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Limits the total memory of all connections, authenticated or not. Over the limit, the connection with the most
 * unserved input is closed, or the oldest if all are small. Used only on the event loop.
 */
final class InputMemoryLimit {
    /** Also the fixed cost that is counted for each connection. */
    private static final int SMALL = 16 * 1024;

    private static final long MAX_BYTES = 24L << 20;

    private final Map<ConnectionHandler, Load> loads = new LinkedHashMap<>();
    private long total;

    private record Load(long served, long unserved) {
        long bytes() {
            return SMALL + served + unserved;
        }
    }

    /** Records the bytes of the request being served, and of all other input that has been read. */
    void note(ConnectionHandler connectionHandler, long served, long unserved) {
        Load now = new Load(served, unserved);
        Load before = loads.put(connectionHandler, now);
        total += now.bytes() - (before == null ? 0 : before.bytes());
        while (total > MAX_BYTES) {
            ConnectionHandler first = loads.entrySet().stream()
                    .min(Map.Entry.comparingByValue(Comparator.comparingLong((Load load) -> -(load.unserved() / SMALL))
                            .thenComparing(load -> load.served() > 0)))
                    .orElseThrow()
                    .getKey();
            forget(first);
            first.close();
        }
    }

    void forget(ConnectionHandler connectionHandler) {
        Load load = loads.remove(connectionHandler);
        total -= load == null ? 0 : load.bytes();
    }
}
