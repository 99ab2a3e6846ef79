package org.scmt.daemon.remote.ssh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Base64;
import org.apache.commons.lang3.RandomUtils;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.OpenSSHPublicKeyUtil;

/** An Ed25519 key that is made from 32 bytes, in OpenSSH's formats. */
public final class SeededKey {
    private final Ed25519PrivateKeyParameters key;

    public SeededKey(byte[] seed) {
        key = new Ed25519PrivateKeyParameters(seed);
    }

    public static SeededKey random() {
        return new SeededKey(RandomUtils.secure().randomBytes(Ed25519PrivateKeyParameters.KEY_SIZE));
    }

    /** As in authorized_keys. */
    public String publicHalf() throws IOException {
        return "ssh-ed25519 "
                + Base64.getEncoder().encodeToString(OpenSSHPublicKeyUtil.encodePublicKey(key.generatePublicKey()));
    }

    /** As ssh reads it from a file. */
    public String privateHalf() throws IOException {
        return "-----BEGIN OPENSSH PRIVATE KEY-----\n"
                + Base64.getMimeEncoder(70, "\n".getBytes(UTF_8))
                        .encodeToString(OpenSSHPrivateKeyUtil.encodePrivateKey(key))
                + "\n-----END OPENSSH PRIVATE KEY-----\n";
    }
}
