package org.scmt.daemon.rpc.router;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.scmt.invoked.Refusal;

/** Limits how much of a resource is held at once, both by each caller and by all callers together. */
public final class ConcurrencyQuota {
    private final String what;
    private final int each;
    private final int together;
    private final Map<String, Integer> held = new HashMap<>();
    private int total;

    public interface Share extends AutoCloseable {
        @Override
        void close();
    }

    public ConcurrencyQuota(String what, int each, int together) {
        this.what = what;
        this.each = each;
        this.together = together;
    }

    public Share take(String caller, int amount) {
        return tryTake(caller, amount)
                .orElseThrow(() -> new Refusal(
                        Refusal.Code.BUSY,
                        "A user has at most " + each + " " + what + " at once, and all users " + together
                                + ". Wait for one to end."));
    }

    public synchronized Optional<Share> tryTake(String caller, int amount) {
        if (held.getOrDefault(caller, 0) + amount > each || total + amount > together) {
            return Optional.empty();
        }
        add(caller, amount);
        return Optional.of(() -> add(caller, -amount));
    }

    private synchronized void add(String caller, int amount) {
        total += amount;
        if (held.merge(caller, amount, Integer::sum) == 0) {
            held.remove(caller);
        }
    }
}
