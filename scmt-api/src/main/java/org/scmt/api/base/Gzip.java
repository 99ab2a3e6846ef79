package org.scmt.api.base;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.scmt.invoked.Refusal;

/** Bytes in a packet, as gzip in Base64. */
public final class Gzip {
    private Gzip() {}

    public static String pack(byte[] bytes) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        }
        return Base64.getEncoder().encodeToString(packed.toByteArray());
    }

    /** Returns at most that many bytes. */
    public static byte[] unpack(String packed, int count) {
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return in.readNBytes(count);
        } catch (IOException | IllegalArgumentException e) {
            throw Refusal.badInput("The data is not gzip in Base64.");
        }
    }
}
