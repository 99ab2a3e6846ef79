package org.scmt.daemon.remote.ssh;

import java.io.IOException;

/** Why there is no session. */
public final class SshFailure extends IOException {
    public enum Kind {
        /** Nothing answers, or sshd is not there yet, or it hung up on us. */
        NO_SSH,
        /** The host key is not the pinned one. Nothing secret was sent. */
        WRONG_HOST,
        REFUSED,
        /** Refused, and the server never asked for the password that we had. */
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

    /** Whether the server shuts out a client that fails too often, as OpenSSH does from 9.8 on. */
    public boolean serverPunishes() {
        return punishes;
    }
}
