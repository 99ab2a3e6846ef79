package org.scmt.daemon.actions;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.UUID;
import org.scmt.api.Actions;
import org.scmt.daemon.backup.Backups;
import org.scmt.invoked.Refusal;

/** Sends a backup to the caller, who stores it with their own rights. */
public record BackupActions(Backups backups) {
    private static final int PIECE = 256 * 1024;

    public void addTo(Router router) {
        router.addChange(Actions.BACKUP, (request, call) -> send(call), request -> "");
    }

    private void send(Call<Actions.Piece> call) {
        Path file = backups.layout().data().resolve(".backup-" + UUID.randomUUID());
        try {
            backups.writeTo(file);
            try (InputStream bytes = Files.newInputStream(file, StandardOpenOption.DELETE_ON_CLOSE)) {
                for (byte[] piece = bytes.readNBytes(PIECE);
                        piece.length > 0 && call.isOpen();
                        piece = bytes.readNBytes(PIECE)) {
                    call.send(new Actions.Piece(Base64.getEncoder().encodeToString(piece)));
                }
            }
        } catch (IOException e) {
            throw Refusal.failed("No backup was made: " + e + ". If the disk has room, try again.");
        }
        if (!call.isOpen()) {
            throw Refusal.failed("The backup was cut short.");
        }
    }
}
