package org.scmt.cli.base;

import org.scmt.invoked.Refusal;

/** The exit statuses, which scripts rely on. */
public final class Exit {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    public static final int USAGE = 2;
    public static final int NO_DAEMON = 3;

    private Exit() {}

    public static int of(boolean passed) {
        return passed ? DONE : FAILED;
    }

    public static int of(Refusal refusal) {
        return switch (refusal.code()) {
            case BAD_PACKET, BAD_INPUT, DENIED, ENDS_JOBS, GONE -> USAGE;
            case BUSY, FAILED -> FAILED;
        };
    }
}
