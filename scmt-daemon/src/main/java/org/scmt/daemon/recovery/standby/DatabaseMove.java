package org.scmt.daemon.recovery.standby;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.commons.io.file.PathUtils;
import org.scmt.api.base.Layout;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.SecretFile;
import org.scmt.daemon.base.common.Timers;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Dump;
import org.scmt.invoked.Refusal;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves the data between the embedded database and the replicated one. A command only orders the move, and the daemon
 * makes it at its next start, when nothing else writes. After a crash, the move starts again.
 */
public record DatabaseMove(Layout layout) {
    private static final Logger LOG = LoggerFactory.getLogger(DatabaseMove.class);
    private static final Duration LONGEST_START = Duration.ofMinutes(2);

    void orderToReplica() throws IOException {
        SecretFile.write(toReplica(), "");
    }

    void orderToEmbedded() throws IOException {
        SecretFile.write(toEmbedded(), "");
    }

    public boolean isOrdered() {
        return Files.exists(toReplica()) || Files.exists(toEmbedded());
    }

    boolean isOrderedToEmbedded() {
        return Files.exists(toEmbedded());
    }

    /** An order counts only once the settings name the new database. */
    public void finish(Settings settings) throws IOException {
        if (settings.replicatesDatabase()) {
            if (Files.exists(toReplica())) {
                moveToReplica(settings);
            }
            return;
        }
        if (isOrderedToEmbedded()) {
            moveToEmbedded();
        }
        if (Files.exists(toReplica()) || Files.exists(movedOut())) {
            Files.deleteIfExists(layout.pairKey());
            new Replica(layout).remove();
        }
    }

    private void moveToReplica(Settings settings) throws IOException {
        LOG.info("Moving the data to the replicated database.");
        try (Database from = Database.embedded(layout.database());
                Database to = awaitServer(settings.database().orElseThrow())) {
            copy(from, to);
            LeaseTable.of(to, layout)
                    .found(Pairing.hostName(), settings.standbyAddress().orElseThrow());
            SharedFiles.open(layout, to).push();
        } catch (IOException | RuntimeException e) {
            LOG.error("The move failed, so this master starts again alone, on the embedded database.");
            new Pairing(layout, settings).writeSettingsOfOneMaster();
            throw e;
        }
        removeDurably(toReplica());
        // Left here, it would soon be out of date, and could still be opened.
        deleteIfExists(layout.database());
    }

    private void moveToEmbedded() throws IOException {
        LOG.info("Moving the data to the embedded database.");
        new Replica(layout).serveAlone();
        deleteIfExists(layout.database());
        try (Database from = awaitServer(Replica.loginFor(Files.readString(layout.pairKey())));
                Database to = Database.embedded(layout.database())) {
            LeaseTable table = LeaseTable.of(from, layout);
            if (table.lease()
                    .filter(lease -> !lease.holder().equals(table.machine()))
                    .isPresent()) {
                pullFiles(from);
            }
            copy(from, to);
        }
        SecretFile.write(movedOut(), "");
        removeDurably(toEmbedded());
    }

    private void pullFiles(Database from) {
        try {
            SharedFiles.open(layout, from).pull();
        } catch (IOException e) {
            LOG.warn("This master goes on without the other's latest files: {}", e.getMessage());
        }
    }

    private void copy(Database from, Database to) throws IOException {
        Path folder = layout.replica().resolve("tables");
        Dump dump = new Dump(folder);
        dump.takeWithTemporaryTablesFrom(from);
        dump.putInto(to);
        PathUtils.deleteDirectory(folder);
    }

    private static Database awaitServer(Settings.DatabaseServer server) {
        Deadline end = Deadline.after(LONGEST_START);
        while (true) {
            try {
                return Database.onServer(server);
            } catch (Refusal notYet) {
                if (end.hasPassed()) {
                    throw notYet;
                }
                Timers.sleep(PeerStatus.ROUND);
            }
        }
    }

    /** An order that came back after a power cut would overwrite newer data. */
    private void removeDurably(Path order) throws IOException {
        Files.delete(order);
        try (FileChannel folder = FileChannel.open(layout.replica())) {
            folder.force(true);
        }
    }

    private static void deleteIfExists(Path folder) throws IOException {
        if (Files.exists(folder)) {
            PathUtils.deleteDirectory(folder);
        }
    }

    private Path toReplica() {
        return layout.replica().resolve("move-in");
    }

    private Path movedOut() {
        return layout.replica().resolve("moved-out");
    }

    private Path toEmbedded() {
        return layout.replica().resolve("move-out");
    }
}
