package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Locale;
import javax.crypto.spec.SecretKeySpec;
import org.scmt.invoked.Refusal;

/** The only secret that the owner stores outside the master. It is short enough to write on paper. */
public final class RecoveryKey {
    /** Crockford's Base32, which has no letters that look like digits. */
    private static final String ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

    private static final int RANDOM_CHARACTERS = 26;
    private static final int CHECK_CHARACTERS = 2;
    private static final int PASSWORD_CHARACTERS = 16;

    private final String secret;

    private RecoveryKey(String secret) {
        this.secret = secret;
    }

    public static RecoveryKey generate() {
        byte[] random = new byte[RANDOM_CHARACTERS];
        new SecureRandom().nextBytes(random);
        return new RecoveryKey(characters(random, RANDOM_CHARACTERS));
    }

    /** Letter case, spaces, hyphens and look-alike letters make no difference. */
    public static RecoveryKey parse(String typed) {
        String plain = typed.toLowerCase(Locale.ROOT)
                .replaceAll("[\\s\\p{Z}\\p{Pd}\\ufeff]", "")
                .replaceAll("[il]", "1")
                .replace('o', '0');
        if (plain.length() != RANDOM_CHARACTERS + CHECK_CHARACTERS) {
            throw Refusal.badInput("A recovery key has " + (RANDOM_CHARACTERS + CHECK_CHARACTERS)
                    + " letters and digits, and this has " + plain.length() + ". Type it again.");
        }
        RecoveryKey key = new RecoveryKey(plain.substring(0, RANDOM_CHARACTERS));
        if (!plain.equals(key.secret + key.checksum())) {
            throw Refusal.badInput(
                    "The recovery key has a typing mistake. Compare it with your copy, and type it again.");
        }
        return key;
    }

    /** As the owner writes it down. */
    public String text() {
        return inGroups(secret + checksum()).toUpperCase(Locale.ROOT);
    }

    /** Derives 32 bytes that reveal nothing about the key, or about the bytes for any other purpose. */
    public byte[] derive(String purpose) {
        try {
            javax.crypto.Mac hmac = javax.crypto.Mac.getInstance("HmacSHA256");
            hmac.init(new SecretKeySpec(secret.getBytes(UTF_8), hmac.getAlgorithm()));
            return hmac.doFinal(purpose.getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** It depends on nothing but the key and the MAC, so it can be worked out after the master is lost. */
    public String consolePassword(Mac board) {
        return inGroups(characters(derive("console password " + board), PASSWORD_CHARACTERS));
    }

    private String checksum() {
        return characters(derive("checksum"), CHECK_CHARACTERS);
    }

    private static String characters(byte[] bytes, int count) {
        StringBuilder text = new StringBuilder();
        for (int place = 0; place < count; place++) {
            text.append(ALPHABET.charAt(bytes[place] & 31));
        }
        return text.toString();
    }

    private static String inGroups(String text) {
        return text.replaceAll(".{4}(?!$)", "$0-");
    }
}
