package org.scmt.daemon.nodes.heartbeat;

import org.scmt.api.nodes.Health;

/**
 * How many rounds a board has been silent. Rounds rather than seconds, so that a master that was
 * stalled does not blame its boards.
 */
record FailureDetector(int sinceSsh, int sinceAnything) {
    /** Several lost probes, and still within ten seconds of a pulled cable. */
    static final int TIMEOUT = 6;

    /** How long sshd may be silent on a board whose kernel answers, as under heavy load. */
    static final int PATIENCE_WHILE_BUSY = 120;

    /** A DHCP client may spend seven silent seconds making sure that its new address is free. */
    static final int PATIENCE_WHILE_MOVING = 20;

    static final FailureDetector FRESH = new FailureDetector(0, 0);

    /** @param sshAsked false while the master has not got round to its login */
    FailureDetector next(boolean sshAsked, boolean sshAnswered, boolean kernelAnswered) {
        return new FailureDetector(
                sshAnswered ? 0 : sinceSsh + (sshAsked ? 1 : 0), sshAnswered || kernelAnswered ? 0 : sinceAnything + 1);
    }

    /**
     * A board comes up by logging in, not here. Until the evidence is in, it stays as it was.
     *
     * @param awaited whether it has a session, or a login that has not ended
     */
    Health judge(Health before, boolean awaited, boolean moving) {
        if (moving && sinceSsh < PATIENCE_WHILE_MOVING) {
            return before;
        }
        if (sinceAnything >= TIMEOUT) {
            return Health.DOWN;
        }
        if (before == Health.UP) {
            boolean gaveUp = sinceSsh >= (awaited ? PATIENCE_WHILE_BUSY : TIMEOUT * 2);
            return gaveUp ? Health.UNAVAILABLE : Health.UP;
        }
        return sinceAnything == 0 ? Health.UNAVAILABLE : before;
    }
}
