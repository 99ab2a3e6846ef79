package org.scmt.api.nodes;

import java.util.Locale;

/** Whether a board answers now. An unavailable board is on the network, but SSH login fails. */
public enum Health {
    UP,
    UNAVAILABLE,
    DOWN;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
