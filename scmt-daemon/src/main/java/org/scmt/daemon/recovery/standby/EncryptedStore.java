package org.scmt.daemon.recovery.standby;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.daemon.base.database.Database;
import org.scmt.invoked.Refusal;

/** Encrypted blobs in the database. Only the two masters have the key, so database access reveals no secrets. */
record EncryptedStore(Database database, SecretKeySpec key) {
    private static final int PART_BYTES = 512 * 1024;
    private static final int NONCE_BYTES = 12;
    private static final SecureRandom RANDOM = new SecureRandom();

    EncryptedStore(Database database, String secret) {
        this(database, new SecretKeySpec(HexFormat.of().parseHex(secret.strip()), "AES"));
    }

    static String newSecret() {
        return HexFormat.of().formatHex(random(32));
    }

    /** In one transaction. */
    void put(String name, InputStream content) {
        database.write(transaction -> {
            transaction.execute("DELETE FROM vault WHERE name = ?", name);
            try {
                byte[] bytes = content.readNBytes(PART_BYTES);
                for (int part = 0; bytes.length > 0; part++) {
                    byte[] nonce = random(NONCE_BYTES);
                    Cipher cipher = cipher(Cipher.ENCRYPT_MODE, nonce, name, part);
                    byte[] sealed = ArrayUtils.addAll(nonce, cipher.doFinal(bytes));
                    transaction.execute("INSERT INTO vault (name, part, sealed) VALUES (?, ?, ?)", name, part, sealed);
                    bytes = content.readNBytes(PART_BYTES);
                }
            } catch (IOException | GeneralSecurityException e) {
                throw Refusal.failed(e.toString());
            }
        });
    }

    /** A missing entry reads as empty. */
    void get(String name, OutputStream into) throws IOException {
        String query = "SELECT sealed FROM vault WHERE name = ? AND part = ?";
        for (int part = 0; ; part++) {
            List<byte[]> found = database.list(row -> row.getBytes("sealed"), query, name, part);
            if (found.isEmpty()) {
                return;
            }
            byte[] sealed = found.get(0);
            try {
                into.write(cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES), name, part)
                        .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
            } catch (GeneralSecurityException | IllegalArgumentException e) {
                throw new IOException("this master's key does not open the pair's files, so it needs a new invitation");
            }
        }
    }

    Set<String> names() {
        return Set.copyOf(database.list(row -> row.getString("name"), "SELECT DISTINCT name FROM vault"));
    }

    void remove(Set<String> names) {
        database.write(sql -> names.forEach(name -> sql.execute("DELETE FROM vault WHERE name = ?", name)));
    }

    private Cipher cipher(int mode, byte[] nonce, String name, int part) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, key, new GCMParameterSpec(128, nonce));
        cipher.updateAAD((name + " " + part).getBytes(UTF_8));
        return cipher;
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
