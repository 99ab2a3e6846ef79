package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.invoked.Refusal;

/** Reads text files that users have saved. */
public final class TypedText {
    private TypedText() {}

    /** At most that many bytes of a file. A dash is standard input. */
    public static byte[] head(Path file, InputStream standardInput, int count) throws IOException {
        if (file.toString().equals("-")) {
            // FileInputStream's own method seeks, which a pipe refuses.
            return new BufferedInputStream(standardInput).readNBytes(count);
        }
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw Refusal.badInput("There is no file " + Text.quote(file.toString()) + " that you may read.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return in.readNBytes(count);
        }
    }

    public static String read(Path file, InputStream standardInput, int maxBytes) throws IOException {
        byte[] bytes = head(file, standardInput, maxBytes + 1);
        String name = file.toString().equals("-") ? "The input" : file.toString();
        String text = new String(bytes, UTF_8);
        if (bytes.length > maxBytes || text.indexOf(0) >= 0) {
            throw Refusal.badInput(name
                    + (bytes.length > maxBytes
                            ? " is longer than " + maxBytes / 1024 + " KiB."
                            : " is not plain text. Save it as UTF-8."));
        }
        return text.replace("\ufeff", "").replace('\u00a0', ' ');
    }
}
