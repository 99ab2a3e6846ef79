package org.scmt.sweep.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;

/** Saves a failed task's directory, and a note of what went wrong. */
final class FailureFiles {
    static final String NOTE = "scmt-failure.txt";
    private static final int TAIL_BYTES = 400;

    private FailureFiles() {}

    static void keep(Path folder, String note, @Nullable Worker worker) throws IOException {
        SweepFolder.delete(folder);
        Files.createDirectories(folder);
        String missing = "";
        try {
            if (worker != null) {
                new Download(worker).salvage(folder);
            }
        } catch (StepFailed | IOException | InvalidPathException e) {
            missing = "Not all of its directory could be brought here: " + e.getMessage() + "\n";
        }
        // The node may have sent a link of this name.
        SweepFolder.delete(folder.resolve(NOTE));
        Files.writeString(
                folder.resolve(NOTE),
                note + "\n" + lastErrorLine(folder.resolve("stderr")) + missing,
                StandardOpenOption.CREATE_NEW);
    }

    private static String lastErrorLine(Path stderr) throws IOException {
        return endOf(stderr, TAIL_BYTES)
                .strip()
                .lines()
                .reduce((earlier, later) -> later)
                // Bash names the worker's script when it cannot start a program.
                .map(line -> "Last output: " + Text.printable(line.replaceFirst("^/\\S+: line [0-9]+: ", "")) + "\n")
                .orElse("");
    }

    /** Empty unless it is a plain file, since the node may have sent a link. */
    static String endOf(Path file, int bytes) throws IOException {
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return "";
        }
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - bytes));
            return new String(in.readNBytes(bytes), UTF_8);
        }
    }
}
