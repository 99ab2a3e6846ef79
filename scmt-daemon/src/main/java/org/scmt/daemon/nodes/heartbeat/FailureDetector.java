package org.scmt.daemon.nodes.heartbeat;

import org.scmt.api.nodes.Health;

/**
 * Counts the rounds for which a board has been silent. It counts rounds and not seconds, so that a stalled master does
 * not mark its boards as down.
 */
record FailureDetector(int sinceSsh, int sinceAnything) {
    /** Allows several lost probes, and still detects a pulled cable within ten seconds. */
    static final int TIMEOUT = 6;

    /** How long sshd may be silent on a board whose kernel answers, as under heavy load. */
    static final int ROUNDS_WHILE_BUSY = 120;

    /** A DHCP client may be silent for seven seconds while it checks that its new address is free. */
    static final int ROUNDS_WHILE_MOVING = 20;

    static final FailureDetector FRESH = new FailureDetector(0, 0);

    /** Counts one round. sshAsked is false while the login to the board still waits for a thread. */
    FailureDetector next(boolean sshAsked, boolean sshAnswered, boolean kernelAnswered) {
        return new FailureDetector(
                sshAnswered ? 0 : sinceSsh + (sshAsked ? 1 : 0), sshAnswered || kernelAnswered ? 0 : sinceAnything + 1);
    }

    /**
     * Returns the new health. Only a login marks a board as up. Until a timeout is reached, the health is unchanged.
     *
     * @param awaited whether the board has a session, or a login in progress
     */
    Health judge(Health before, boolean awaited, boolean moving) {
        if (moving && sinceSsh < ROUNDS_WHILE_MOVING) {
            return before;
        }
        if (sinceAnything >= TIMEOUT) {
            return before.isSilent() ? before : Health.DOWN;
        }
        if (before == Health.UP) {
            boolean gaveUp = sinceSsh >= (awaited ? ROUNDS_WHILE_BUSY : TIMEOUT * 2);
            return gaveUp ? Health.UNAVAILABLE : Health.UP;
        }
        return sinceAnything == 0 ? Health.UNAVAILABLE : before;
    }
}
