package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.scmt.invoked.Refusal;

/** Parses SSH public keys that users enter. No error quotes the text, which may be a private key. */
public final class PublicKeys {
    public static final int MAX_PER_USER = 16;
    private static final Pattern KEY =
            Pattern.compile("((?:ssh|ecdsa|sk)-[\\w@.-]{1,60})\\s+([A-Za-z0-9+/]{40,3000}={0,2})(\\s.*)?");

    private PublicKeys() {}

    /** One key a line. Each comes back as its type and its data, without the comment. */
    public static List<String> parse(String text) {
        if (text.contains("PRIVATE KEY") || text.contains("PuTTY-User-Key-File")) {
            throw Refusal.badInput("That is a private key. Give the public one, whose name ends in .pub.");
        }
        if (text.contains("BEGIN SSH2 PUBLIC KEY")) {
            throw Refusal.badInput("That key is in PuTTY's format. Convert it with: ssh-keygen -i -f FILE");
        }
        List<String> keys = text.lines()
                .map(String::strip)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .map(PublicKeys::key)
                .distinct()
                .toList();
        if (keys.size() > MAX_PER_USER) {
            throw Refusal.badInput("A user has at most " + MAX_PER_USER + " keys.");
        }
        return keys;
    }

    private static String key(String line) {
        Matcher key = KEY.matcher(line);
        if (!key.matches() || !isWhole(key.group(1), key.group(2))) {
            throw Refusal.badInput(
                    "That is not a whole SSH public key. One looks like: ssh-ed25519 AAAAC3Nza... on one line.");
        }
        return key.group(1) + " " + key.group(2);
    }

    /** The data is a list of length-prefixed fields. The first field repeats the type. */
    private static boolean isWhole(String type, String data) {
        try {
            ByteBuffer fields = ByteBuffer.wrap(Base64.getDecoder().decode(data));
            String raw = new String(fields.array(), ISO_8859_1);
            while (fields.hasRemaining()) {
                int length = Math.abs(fields.getInt());
                fields.position(fields.position() + length);
            }
            return raw.startsWith(type, Integer.BYTES);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            return false;
        }
    }
}
