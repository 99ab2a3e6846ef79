package org.scmt.daemon.remote.ssh;

import java.io.IOException;

/** Why there is no session. */
public final class SshFailure extends IOException {
    public enum Kind {
        /** Nothing answers, or sshd has not started yet, or it closed the connection. */
        NO_SSH,
        /** The host key is not the pinned one. Nothing secret was sent. */
        WRONG_HOST,
        REFUSED,
        /** The login was refused, and the server never asked for a password, although one was available. */
        KEYS_ONLY
    }

    private final Kind kind;
    private final boolean punishes;

    SshFailure(Kind kind, boolean punishes, Throwable cause) {
        super(kind.name(), cause);
        this.kind = kind;
        this.punishes = punishes;
    }

    public Kind kind() {
        return kind;
    }

    /** Whether the server blocks a client that fails too often, as OpenSSH does since 9.8. */
    public boolean serverPunishes() {
        return punishes;
    }
}
