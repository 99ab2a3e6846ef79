package org.scmt.sweep.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Keeps what a task that failed has left: its directory, and a note of what went wrong. */
final class Remains {
    private static final String NOTE = "scmt-failure.txt";

    private Remains() {}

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
        Files.writeString(folder.resolve(NOTE), note + "\n" + missing, StandardOpenOption.CREATE_NEW);
    }
}
