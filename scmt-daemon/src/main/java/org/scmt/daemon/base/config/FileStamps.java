package org.scmt.daemon.base.config;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;

/** The times and sizes of the settings files. They show an edit without parsing. */
record FileStamps(List<Stamp> stamps) {
    record Stamp(File file, long modified, long size) {}

    static FileStamps of(Path etc) {
        try {
            return new FileStamps(SettingsFiles.files(etc).stream()
                    .map(Path::toFile)
                    .filter(File::exists)
                    .map(file -> new Stamp(file, file.lastModified(), file.length()))
                    .toList());
        } catch (IOException | UncheckedIOException e) {
            // Reading the settings fails in the same way, and reports it.
            return new FileStamps(List.of());
        }
    }
}
