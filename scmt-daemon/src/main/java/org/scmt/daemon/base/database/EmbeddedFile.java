package org.scmt.daemon.base.database;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/**
 * H2's file, which is kept append-only: once H2 2.5 reuses space in the file, a crash can lose synced commits. So the
 * file is compacted whenever it has grown, which replaces it atomically.
 */
final class EmbeddedFile {
    static final long SLACK_BYTES = 32L << 20;

    // Without WRITE_DELAY=0, H2 loses its last commits when the daemon is killed.
    private static final String OPTIONS =
            ";MODE=MySQL;DATABASE_TO_LOWER=TRUE;WRITE_DELAY=0;REUSE_SPACE=FALSE;MAX_COMPACT_TIME=0"
                    + ";CACHE_SIZE=2048;DB_CLOSE_ON_EXIT=FALSE;TRACE_LEVEL_FILE=0";

    private final Path directory;
    private final ReentrantReadWriteLock use = new ReentrantReadWriteLock();
    private volatile long limit = SLACK_BYTES;

    EmbeddedFile(Path directory) throws IOException {
        this.directory = directory.toAbsolutePath();
        Files.setPosixFilePermissions(Files.createDirectories(directory), PosixFilePermissions.fromString("rwx------"));
    }

    String url() {
        return "jdbc:h2:file:" + directory.resolve("scmt") + OPTIONS;
    }

    /** Blocks compaction while the work runs. */
    <T> T using(Supplier<T> work) {
        use.readLock().lock();
        try {
            return work.get();
        } finally {
            use.readLock().unlock();
        }
    }

    /** Compaction runs with exclusive access to the database. */
    void rewriteIfGrown(Runnable rewriting) {
        if (size() <= limit || use.getReadHoldCount() > 0) {
            return;
        }
        use.writeLock().lock();
        try {
            if (size() > limit) {
                rewriting.run();
                limit = 2 * size() + SLACK_BYTES;
            }
        } finally {
            use.writeLock().unlock();
        }
    }

    private long size() {
        return directory.resolve("scmt.mv.db").toFile().length();
    }
}
