package org.scmt.sweep.plan;

import java.util.Locale;

public enum Task {
    MAIN,
    NODESTART,
    ROOTSTART,
    ROOTFINISH;

    boolean isOnRoot() {
        return this == ROOTSTART || this == ROOTFINISH;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
