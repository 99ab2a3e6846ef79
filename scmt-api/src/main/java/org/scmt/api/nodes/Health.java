package org.scmt.api.nodes;

import java.util.Locale;

/** Whether a board answers now. An unavailable board is on the network, but SSH login fails. */
public enum Health {
    UP,
    UNAVAILABLE,
    DOWN,
    /** An admin has switched the node off. */
    OFF,
    /** The node was switched off for being idle, and is switched on when it is needed. */
    ASLEEP;

    public boolean isOffOnPurpose() {
        return this == OFF || this == ASLEEP;
    }

    /** Whether not even the kernel answers. */
    public boolean isSilent() {
        return this == DOWN || isOffOnPurpose();
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
