package org.scmt.daemon.base.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

public final class Digest {
    private Digest() {}

    /** Returns 128 bits of SHA-256 over the parts, in hex. ["ab", "c"] and ["a", "bc"] give different digests. */
    public static String of(List<String> parts) {
        MessageDigest sha = sha256();
        parts.forEach(part -> sha.update((part.length() + ":" + part).getBytes(UTF_8)));
        return HexFormat.of().formatHex(sha.digest(), 0, 16);
    }

    public static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
