package org.scmt.daemon.recovery.backup;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts a stream as a salt and then AES-GCM chunks, because Java holds a whole GCM message in memory. A chunk's
 * nonce is its number. Only the last chunk is short, so a truncated stream fails to decrypt.
 */
record Encryption(CopyKeys keys, String name) {
    static final int PIECE = 64 * 1024;
    private static final int SALT = 32;
    private static final int TAG = 16;

    /** Closing the result writes the last chunk, and leaves the underlying stream open. */
    OutputStream encrypting(OutputStream into) throws IOException {
        byte[] salt = new byte[SALT];
        new SecureRandom().nextBytes(salt);
        into.write(salt);
        byte[] key = keys.cipherKey(name, salt);
        return new OutputStream() {
            private final ByteBuffer piece = ByteBuffer.allocate(PIECE);
            private long number;

            @Override
            public void write(int one) throws IOException {
                write(new byte[] {(byte) one}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                for (int done = 0; done < length; ) {
                    int count = Math.min(length - done, piece.remaining());
                    piece.put(bytes, offset + done, count);
                    done += count;
                    if (!piece.hasRemaining()) {
                        emit();
                    }
                }
            }

            private void emit() throws IOException {
                into.write(apply(Cipher.ENCRYPT_MODE, key, number++, piece.array(), piece.position()));
                piece.clear();
            }

            @Override
            public void close() throws IOException {
                emit();
            }
        };
    }

    /** The output is valid only if this returns normally. */
    void decrypt(InputStream from, OutputStream into) throws IOException {
        byte[] key = keys.cipherKey(name, from.readNBytes(SALT));
        for (long number = 0; ; number++) {
            byte[] piece = from.readNBytes(PIECE + TAG);
            if (piece.length < TAG) {
                throw new IOException(name + " is truncated");
            }
            into.write(apply(Cipher.DECRYPT_MODE, key, number, piece, piece.length));
            if (piece.length < PIECE + TAG) {
                return;
            }
        }
    }

    private byte[] apply(int mode, byte[] key, long number, byte[] bytes, int length) throws IOException {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            byte[] nonce = ByteBuffer.allocate(12).putLong(number).array();
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(8 * TAG, nonce));
            return cipher.doFinal(bytes, 0, length);
        } catch (GeneralSecurityException e) {
            throw new IOException(name + " is damaged", e);
        }
    }
}
