package org.scmt.daemon.batch.jobs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipalLookupService;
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

    private static final int STICKY_BIT = 0x200;

    public Path of(int job) {
        return folder.resolve(job + ".out");
    }

    public void create(BatchJob job) {
        Path file = of(job.id());
        String user = job.info().user();
        try {
            Files.createDirectories(folder);
            Files.deleteIfExists(file);
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            UserPrincipalLookupService accounts = file.getFileSystem().getUserPrincipalLookupService();
            Files.setOwner(file, accounts.lookupPrincipalByName(user.equals("root") ? SQUASHED_ROOT : user));
        } catch (IOException e) {
            throw Refusal.failed("Cannot make " + file + " for the job's output: " + e + ". See: scmt doctor master");
        }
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

    /** Whether job.sh has recorded that the job's command succeeded. */
    boolean showsSuccess(int job) {
        try {
            return ((int) Files.getAttribute(of(job), "unix:mode") & STICKY_BIT) != 0;
        } catch (IOException e) {
            // The next attempt looks for the bit too.
            return false;
        }
    }

    void delete(int job) {
        try {
            Files.deleteIfExists(of(job));
        } catch (IOException e) {
            LOG.warn("Could not delete the output of job {}: {}", job, e.toString());
        }
    }
}
