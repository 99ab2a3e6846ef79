package org.scmt.cli.base;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.scmt.api.base.AtomicFile;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** A file with secrets, which only the caller can read, and which appears whole or not at all. */
public final class PrivateFile {
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private PrivateFile() {}

    /** The content is asked for only if the file can be written. */
    public static void write(Path file, Content content) throws IOException {
        write(file, content, () -> file);
    }

    /** The supplier is asked at the end, for the final name in the same folder. */
    public static void write(Path file, Content content, Supplier<Path> named) throws IOException {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null
                || !Files.isDirectory(folder)
                || !Files.isWritable(folder)
                || (Files.exists(file) && !Files.isRegularFile(file))) {
            throw Refusal.badInput("Cannot write " + Text.line(file.toString(), 200)
                    + (folder == null || Files.exists(folder)
                            ? ". Name a file in a folder that you may write in."
                            : ", as there is no such folder."));
        }
        try (AtomicFile atomic = AtomicFile.beside(file)) {
            // For Ctrl-C.
            atomic.draft().toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(atomic.draft())) {
                content.writeTo(out);
            }
            new AtomicFile(atomic.draft(), named.get()).commitDurably();
        }
    }
}
