package org.scmt.daemon.batch.jobs;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.OptionalInt;

/**
 * What job.sh has recorded of each job, since Slurm may forget it. A job has a folder with the empty files
 * start-SLURM_ID and exit-STATUS. Names are used because they need no data block, which a full or cut-off disk would not
 * give.
 */
public record Attempts(Path folder) {
    private static final String EXIT = "exit-";

    public Path of(int job) {
        return folder.resolve(Integer.toString(job));
    }

    boolean hasStarted(BatchJob job) {
        return Files.exists(of(job.id()).resolve("start-" + job.run().slurmId()));
    }

    /** Empty unless the job's command has ended by itself. */
    OptionalInt exitOf(int job) {
        try (DirectoryStream<Path> files = Files.newDirectoryStream(of(job), EXIT + "[0-9][0-9][0-9]")) {
            for (Path file : files) {
                return OptionalInt.of(
                        Integer.parseInt(file.getFileName().toString().substring(EXIT.length())));
            }
            return OptionalInt.empty();
        } catch (IOException | DirectoryIteratorException e) {
            // The next attempt looks for the status too.
            return OptionalInt.empty();
        }
    }

    void create(int job, UserPrincipal owner) throws IOException {
        Files.createDirectories(folder);
        Files.createDirectory(
                of(job), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        Files.setOwner(of(job), owner);
    }
}
