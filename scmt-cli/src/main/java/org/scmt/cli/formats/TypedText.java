package org.scmt.cli.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.scmt.api.Text;
import org.scmt.invoked.Refusal;

/** Text files as people save them. */
public final class TypedText {
    private TypedText() {}

    /** A dash is standard input. */
    public static String read(Path file, InputStream standardInput, int maxBytes) throws IOException {
        if (file.toString().equals("-")) {
            return read(standardInput, "The input", maxBytes);
        }
        if (!Files.isReadable(file) || Files.isDirectory(file)) {
            throw Refusal.badInput("There is no file " + Text.quote(file.toString()) + " that you may read.");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(in, file.toString(), maxBytes);
        }
    }

    public static String read(InputStream in, String name, int maxBytes) throws IOException {
        byte[] bytes = in.readNBytes(maxBytes + 1);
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
