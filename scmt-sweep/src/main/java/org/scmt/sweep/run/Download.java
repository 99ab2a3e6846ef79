package org.scmt.sweep.run;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.scmt.api.base.Text;
import org.scmt.api.base.Unpacker;

/** Copies from the node to root. Whatever the node sends, nothing outside the destination is written. */
record Download(Worker worker) {
    /** As cp -RL would. A destination that ends in a slash is made if it is missing. */
    void copy(Source source, Path directory, String destination) throws StepFailed, IOException {
        String count = worker.ask("send", source.kind(), source.text());
        receive(tar -> {
            Path target = directory.resolve(destination);
            if (destination.endsWith("/") && !Files.isDirectory(target)) {
                Files.createDirectories(target);
            }
            if (Files.isDirectory(target)) {
                new Unpacker(target.toRealPath())
                        .unpack(tar, (entry, name) -> plain(entry, name).flatMap(Download::belowTop));
            } else if (count.equals("1")) {
                Path place = placeOf(target);
                new Unpacker(requireNonNull(place.getParent()))
                        .unpack(tar, (entry, name) -> plain(entry, name).flatMap(sent -> renamed(sent, place)));
            } else {
                throw new IOException(Text.line(count, 10) + " files match, but " + destination
                        + " is not a directory. End it with / to have it made.");
            }
        });
    }

    /** Downloads the whole directory of the task that has just failed. Links stay links. */
    void salvage(Path folder) throws StepFailed, IOException {
        worker.ask("salvage");
        receive(tar -> new Unpacker(folder.toRealPath()).unpack(tar, (entry, name) -> belowTop(name)));
    }

    private interface Unpacking {
        void from(TarArchiveInputStream tar) throws IOException;
    }

    private void receive(Unpacking unpacking) throws StepFailed, IOException {
        TarArchiveInputStream tar = worker.connection().archive();
        try {
            unpacking.from(tar);
        } catch (IOException | InvalidPathException e) {
            skipRest(tar);
            worker.connection().answer();
            throw e;
        }
        worker.connection().answer();
    }

    private static void skipRest(TarArchiveInputStream tar) {
        try {
            while (tar.getNextEntry() != null) {
                tar.transferTo(OutputStream.nullOutputStream());
            }
        } catch (IOException e) {
            throw new WorkerLost(e);
        }
    }

    private static Path placeOf(Path target) throws IOException {
        if (!Files.exists(target)) {
            return requireNonNull(target.getParent()).toRealPath().resolve(target.getFileName());
        }
        if (!Files.isRegularFile(target)) {
            throw new IOException(target + " is neither a file nor a directory");
        }
        return target.toRealPath();
    }

    /** Skips links. A real worker sends none, and a stored link could redirect a later copy. */
    private static Optional<Path> plain(TarArchiveEntry entry, Path name) {
        return entry.isSymbolicLink() ? Optional.empty() : Optional.of(name);
    }

    private static Optional<Path> belowTop(Path name) {
        return name.normalize().toString().isEmpty() ? Optional.empty() : Optional.of(name);
    }

    /** Names are ./SOURCE or ./SOURCE/REST, and the destination takes the place of the source. */
    private static Optional<Path> renamed(Path name, Path place) {
        Path path = name.getNameCount() < 3
                ? place
                : place.resolve(name.subpath(2, name.getNameCount())).normalize();
        return path.startsWith(place) ? Optional.of(path) : Optional.empty();
    }
}
