package org.scmt.cli.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Gzip;
import org.scmt.api.base.Text;
import org.scmt.api.base.TypedText;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.invoked.Protocol;
import org.scmt.invoked.Refusal;

/** The cluster file, and the files and variables that it names. They are read with the caller's rights. */
final class LocalFiles {
    /** The rest of a packet is left for names. */
    private static final int MAX_PACKED = Protocol.MAX_PACKET_BYTES - 100 * 1024;

    private final @Nullable Path file;
    private final byte[] bytes;
    private final @Nullable String packed;
    private final Map<String, String> found = new HashMap<>();
    private long packedSize;

    LocalFiles(@Nullable Path file, InputStream standardInput) throws IOException {
        this.file = file;
        bytes = file == null ? new byte[0] : TypedText.head(file, standardInput, ApplyCalls.MAX_FILE_BYTES + 1);
        packed = file == null ? null : pack(bytes);
    }

    ApplyCalls.Apply request(
            boolean dryRun, boolean check, boolean prune, boolean yes, List<String> confirmed, boolean endJobs) {
        String name = file == null || file.toString().equals("-") ? "input" : file.toString();
        return new ApplyCalls.Apply(name, packed, found, dryRun, check, prune, yes, confirmed, endJobs);
    }

    void lookUp(ApplyCalls.Reference reference) throws IOException {
        // A daemon on another machine must not be able to ask for any file.
        if (file == null || Stream.of(UTF_8, UTF_16).noneMatch(code -> mentions(new String(bytes, code), reference))) {
            throw Refusal.badInput("Write " + Text.quote(reference.name()) + " in the file as it is, with no escapes.");
        }
        byte[] value = reference.variable() ? variable(reference.name()) : read(file, reference.name());
        found.put(reference.key(), value == null ? "" : pack(value));
    }

    private static boolean mentions(String text, ApplyCalls.Reference reference) {
        return Pattern.compile("(?i:" + (reference.variable() ? "env" : "file") + ")[\"']?\\s*:\\s*[\"']?"
                        + Pattern.quote(reference.name()) + "([\"'\\s},]|$)")
                .matcher(text)
                .find();
    }

    private static byte @Nullable [] variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .map(value -> value.getBytes(UTF_8))
                .orElse(null);
    }

    private static byte @Nullable [] read(Path clusterFile, String name) throws IOException {
        Path path = clusterFile.toAbsolutePath().resolveSibling(name);
        return Files.isReadable(path) && !Files.isDirectory(path)
                ? TypedText.head(path, InputStream.nullInputStream(), ApplyCalls.MAX_FILE_BYTES)
                : null;
    }

    private String pack(byte[] data) throws IOException {
        String text = Gzip.pack(data);
        packedSize += text.length();
        if (packedSize > MAX_PACKED) {
            throw Refusal.badInput(
                    "The cluster file and the files that it names are larger than 690 KiB, even compressed. Apply the sections in separate files, and share large files through /cluster.");
        }
        return text;
    }
}
