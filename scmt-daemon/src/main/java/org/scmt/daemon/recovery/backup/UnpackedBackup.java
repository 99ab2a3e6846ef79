package org.scmt.daemon.recovery.backup;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.JdbiException;
import org.scmt.api.base.Text;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.database.Dump;
import org.scmt.daemon.master.ledger.Ledger;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.remote.ssh.Ssh;
import org.scmt.invoked.Json;
import org.scmt.invoked.Refusal;

/** A backup that has been unpacked into its own folder and verified, with its tables migrated. */
record UnpackedBackup(Path folder, BackupManifest manifest, Archive.Rest rest) {
    static UnpackedBackup from(Path file, Path folder) throws IOException {
        String name = Text.line(file.toString(), 200);
        File manifest = folder.resolve(BackupManifest.FILE).toFile();
        try {
            Archive.Rest rest = Archive.unpack(file, folder);
            if (!manifest.exists()) {
                throw Refusal.badInput(
                        name + " is an archive, but not an SCMT backup. Name a file that 'scmt backup' wrote.");
            }
            JSON lenient = Json.CODEC.without(JSON.Feature.FAIL_ON_UNKNOWN_BEAN_PROPERTY);
            UnpackedBackup backup = new UnpackedBackup(folder, lenient.beanFrom(BackupManifest.class, manifest), rest);
            backup.refuseIfNewer(name);
            Ssh.readKey(backup.data().resolve("keys/id_ed25519"));
            backup.migrate();
            return backup;
        } catch (IOException | JdbiException | IllegalArgumentException e) {
            throw Refusal.badInput(name + " is damaged, or not an SCMT backup ("
                    + Text.line(String.valueOf(ExceptionUtils.getRootCause(e).getMessage()), 150)
                    + "). Try an earlier one.");
        }
    }

    private void refuseIfNewer(String name) throws IOException {
        try (Database latest = Database.embedded(folder.resolve("latest"))) {
            if (manifest.format() > BackupManifest.FORMAT || manifest.tables() > latest.version()) {
                throw Refusal.badInput(
                        name + " is from a newer SCMT than this one. Install that release, or a later one.");
            }
        }
    }

    private void migrate() throws IOException {
        Path directory = folder.resolve("database");
        try (Database old = Database.embeddedAt(manifest.tables(), directory)) {
            new Dump(folder.resolve(Backups.TABLES)).putInto(old);
        }
        try (Database current = Database.embedded(directory)) {
            // Even on the same machine, the master may no longer be set up.
            Ledger ledger = new Ledger(current);
            ledger.hostLedgers().keySet().stream()
                    .filter(target -> !Host.isBoard(target))
                    .forEach(ledger::discard);
            tables().takeFrom(current);
        }
    }

    List<Tree> trees() throws IOException {
        Path list = folder.resolve(Tree.LIST);
        return Files.exists(list) ? Json.CODEC.listOfFrom(Tree.class, list.toFile()) : List.of();
    }

    Dump tables() {
        return new Dump(folder.resolve("current-tables"));
    }

    Path etc() {
        return folder.resolve(StateFiles.ETC);
    }

    Path data() {
        return folder.resolve(StateFiles.DATA);
    }
}
