package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.util.HexFormat;
import org.scmt.api.base.RecoveryKey;
import org.scmt.daemon.remote.ssh.SeededKey;

/** The keys derived from the recovery key for backup copies. Any change here makes existing copies unreadable. */
public record CopyKeys(RecoveryKey key) {
    /** Copies made with another recovery key are in another folder. */
    String folder() {
        return HexFormat.of().formatHex(key.derive("copies folder"), 0, 8);
    }

    /** The public half of the SSH key that can read that folder, as in authorized_keys. */
    String reader() throws IOException {
        return login().publicHalf();
    }

    /** The private half, as ssh reads it. */
    String readerSecret() throws IOException {
        return login().privateHalf();
    }

    private SeededKey login() {
        return new SeededKey(key.derive("copies login"));
    }

    /** The key depends on the name, so that an old copy cannot be passed off as a new one. */
    byte[] cipherKey(String name, byte[] salt) {
        return key.derive("copy " + name + " " + HexFormat.of().formatHex(salt));
    }
}
