package org.scmt.api.nodes;

import java.util.Locale;

/** How far a node's setup has got. */
public enum Phase {
    PENDING,
    PROVISIONING,
    READY,
    FAILED;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
