package org.scmt.api.nodes;

import java.util.Locale;

/** Whether a board answers now. An unavailable one is on the network, but gives no login. */
public enum Health {
    UP,
    UNAVAILABLE,
    DOWN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
