package org.scmt.api.base;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Path;
import java.util.HexFormat;

/**
 * Converts file names. A name is bytes, which Java's strings preserve only if they are UTF-8. A raw name has one
 * character for each byte, as in Latin-1. Only a URI can carry such bytes into and out of a Path.
 */
public final class FileNames {
    private static final Path ROOT = Path.of("/");

    private FileNames() {}

    public static String raw(Path path) {
        String whole = URLDecoder.decode(ROOT.resolve(path).toUri().getRawPath().replace("+", "%2B"), ISO_8859_1);
        // A folder's URI ends with an extra slash.
        String name =
                whole.endsWith("/") && !path.toString().endsWith("/") ? whole.substring(0, whole.length() - 1) : whole;
        return path.isAbsolute() || name.isEmpty() ? name : name.substring(1);
    }

    public static Path fromRaw(String name) throws IOException {
        if (name.indexOf(0) >= 0 || !ISO_8859_1.newEncoder().canEncode(name)) {
            throw new IOException("not a valid file name: " + Text.quote(name));
        }
        Path path = Path.of(name.startsWith("/") ? "/" : "");
        for (String part : name.split("/", -1)) {
            if (!part.isEmpty()) {
                URI uri = URI.create("file:///" + HexFormat.of().withPrefix("%").formatHex(part.getBytes(ISO_8859_1)));
                path = path.resolve(Path.of(uri).getFileName());
            }
        }
        return path;
    }

    /** Whether the name had bytes that are not UTF-8, which Java lost when decoding it. */
    public static boolean isDamaged(String decoded) {
        return decoded.indexOf('\ufffd') >= 0;
    }

    /** For a name that must be sent as text. */
    public static String asText(Path path) throws IOException {
        if (isDamaged(path.toString())) {
            throw new IOException(notText(path.toString()));
        }
        return path.toString();
    }

    public static String notText(String name) {
        return "the name " + Text.line(name, 200) + " is not UTF-8, so rename it, such as with convmv";
    }
}
