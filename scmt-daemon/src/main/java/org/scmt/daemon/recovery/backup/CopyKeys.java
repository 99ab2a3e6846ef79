package org.scmt.daemon.recovery.backup;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import java.util.HexFormat;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.OpenSSHPublicKeyUtil;
import org.scmt.api.base.RecoveryKey;

/** The keys derived from the recovery key for backup copies. Any change here makes existing copies unreadable. */
public record CopyKeys(RecoveryKey key) {
    /** Copies made with another recovery key are in another folder. */
    String folder() {
        return HexFormat.of().formatHex(key.derive("copies folder"), 0, 8);
    }

    /** The public half of the SSH key that can read that folder, as in authorized_keys. */
    String reader() throws IOException {
        return "ssh-ed25519 "
                + Base64.getEncoder().encodeToString(OpenSSHPublicKeyUtil.encodePublicKey(login().generatePublicKey()));
    }

    /** The private half, as ssh reads it. */
    String readerSecret() throws IOException {
        return "-----BEGIN OPENSSH PRIVATE KEY-----\n"
                + Base64.getMimeEncoder(70, "\n".getBytes(UTF_8))
                        .encodeToString(OpenSSHPrivateKeyUtil.encodePrivateKey(login()))
                + "\n-----END OPENSSH PRIVATE KEY-----\n";
    }

    private Ed25519PrivateKeyParameters login() {
        return new Ed25519PrivateKeyParameters(key.derive("copies login"));
    }

    /** The key depends on the name, so that an old copy cannot be passed off as a new one. */
    byte[] cipherKey(String name, byte[] salt) {
        return key.derive("copy " + name + " " + HexFormat.of().formatHex(salt));
    }
}
