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
import java.util.Map;
import java.util.Set;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.apache.commons.lang3.ArrayUtils;
import org.jdbi.v3.core.Handle;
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

    /** In one transaction, so it is only for a small entry. */
    void replace(String name, byte[] content) {
        database.write(sql -> {
            sql.execute("DELETE FROM vault WHERE name = ?", name);
            for (int start = 0; start < content.length; start += PART_BYTES) {
                insert(sql, name, start / PART_BYTES, ArrayUtils.subarray(content, start, start + PART_BYTES));
            }
        });
    }

    /**
     * Each part is a transaction, because a large one would hold up the lease while it is replicated. The first part
     * comes last, so that half an entry reads as missing.
     */
    void add(String name, InputStream content) throws IOException {
        byte[] first = content.readNBytes(PART_BYTES);
        for (int part = 1; ; part++) {
            int number = part;
            byte[] bytes = content.readNBytes(PART_BYTES);
            if (bytes.length == 0) {
                break;
            }
            database.write(sql -> insert(sql, name, number, bytes));
        }
        database.write(sql -> insert(sql, name, 0, first));
    }

    private void insert(Handle sql, String name, int part, byte[] bytes) {
        try {
            byte[] nonce = random(NONCE_BYTES);
            byte[] sealed = ArrayUtils.addAll(
                    nonce, cipher(Cipher.ENCRYPT_MODE, nonce, name, part).doFinal(bytes));
            sql.execute("REPLACE INTO vault (name, part, sealed) VALUES (?, ?, ?)", name, part, sealed);
        } catch (GeneralSecurityException e) {
            throw Refusal.failed(e.toString());
        }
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

    /** Leaves out entries that are half written or half removed. */
    Set<String> names() {
        return Set.copyOf(database.list(row -> row.getString("name"), "SELECT name FROM vault WHERE part = 0"));
    }

    void removeAllBut(Set<String> kept) {
        database
                .list(
                        row -> Map.entry(row.getString("name"), row.getInt("part")),
                        "SELECT name, part FROM vault ORDER BY part")
                .stream()
                .filter(part -> !kept.contains(part.getKey()))
                .forEach(part -> database.write(sql ->
                        sql.execute("DELETE FROM vault WHERE name = ? AND part = ?", part.getKey(), part.getValue())));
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
