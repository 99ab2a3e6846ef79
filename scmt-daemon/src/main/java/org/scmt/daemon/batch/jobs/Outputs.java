package org.scmt.daemon.batch.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.List;
import java.util.stream.Stream;
import org.scmt.api.base.Program;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The jobs' output files. They are in a root-owned folder inside the shared folder, so a job can write its own file but
 * cannot replace it with a link.
 */
public record Outputs(Path folder) {
    private static final Logger LOG = LoggerFactory.getLogger(Outputs.class);
    /** The user that NFS maps a node's root to (root_squash). */
    private static final String SQUASHED_ROOT = "nobody";

    public Path of(int job) {
        return folder.resolve(job + ".out");
    }

    public Attempts attempts() {
        return new Attempts(folder.resolve(".attempts"));
    }

    /** After a restore, a job that the database has forgotten may have left files with this id. */
    void create(BatchJob job) {
        try {
            deleteFiles(List.of(job.id()));
        } catch (IOException e) {
            throw cannotCreate(of(job.id()), e);
        }
        createMissing(job);
    }

    /** A restored master may have another /cluster. */
    public void createMissing(BatchJob job) {
        Path file = of(job.id());
        try {
            if (!Files.exists(attempts().of(job.id()))) {
                attempts().create(job.id(), ownerOf(job));
            }
            if (!Files.exists(file)) {
                Files.createFile(
                        file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
                Files.setOwner(file, ownerOf(job));
            }
        } catch (IOException e) {
            throw cannotCreate(file, e);
        }
    }

    private UserPrincipal ownerOf(BatchJob job) throws IOException {
        String user = job.info().user();
        return folder.getFileSystem()
                .getUserPrincipalLookupService()
                .lookupPrincipalByName(user.equals("root") ? SQUASHED_ROOT : user);
    }

    private static Refusal cannotCreate(Path file, IOException cause) {
        return Refusal.failed("Cannot make " + file + " for the job's output: " + cause + ". See: scmt doctor master");
    }

    /** At most that many bytes from an offset. Empty at the end, and if the file is gone. */
    public byte[] read(int job, long offset, int count) {
        try (InputStream file = Files.newInputStream(of(job), LinkOption.NOFOLLOW_LINKS)) {
            return file.skip(offset) == offset ? file.readNBytes(count) : new byte[0];
        } catch (NoSuchFileException e) {
            return new byte[0];
        } catch (IOException e) {
            throw Refusal.failed("Cannot read " + of(job) + ": " + e.getMessage());
        }
    }

    public byte[] last(int job, int count) {
        return read(job, Math.max(0, size(job) - count), count);
    }

    public long size(int job) {
        return of(job).toFile().length();
    }

    void delete(List<Integer> jobs) {
        try {
            deleteFiles(jobs);
        } catch (IOException e) {
            LOG.warn("Could not delete the output of old jobs: {}", e.toString());
        }
    }

    /** Unlike Java's tree walk, rm is safe from a user who swaps a folder for a link meanwhile. */
    private void deleteFiles(List<Integer> jobs) throws IOException {
        List<String> paths = jobs.stream()
                .flatMap(job -> Stream.of(of(job), attempts().of(job)))
                .filter(Files::exists)
                .map(Path::toString)
                .toList();
        if (!paths.isEmpty()) {
            Program.runChecked(Stream.concat(Stream.of("rm", "--recursive", "--force"), paths.stream())
                    .toArray(String[]::new));
        }
    }
}
