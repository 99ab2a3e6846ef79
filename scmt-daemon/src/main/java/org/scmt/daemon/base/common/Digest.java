package org.scmt.daemon.base.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

public final class Digest {
    private Digest() {}

    /** Returns 128 bits of SHA-256 over the parts, in hex. ["ab", "c"] and ["a", "bc"] give different digests. */
    public static String of(List<String> parts) {
        MessageDigest sha = DigestUtils.getSha256Digest();
        parts.forEach(part -> sha.update((part.length() + ":" + part).getBytes(UTF_8)));
        return HexFormat.of().formatHex(sha.digest(), 0, 16);
    }
}
