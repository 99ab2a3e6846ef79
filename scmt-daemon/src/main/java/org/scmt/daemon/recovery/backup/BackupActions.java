package org.scmt.daemon.recovery.backup;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.scmt.api.recovery.BackupCalls;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Streams a backup to the caller, who stores it with their own rights. */
public record BackupActions(Backups backups) {
    public void addTo(Router router) {
        router.addChange(BackupCalls.BACKUP, this::send, order -> order.noUserFiles() ? "--no-user-files" : "");
    }

    private void send(BackupCalls.Order order, Call<BackupCalls.Piece> call) {
        Pieces pieces = new Pieces(call);
        try {
            Backups.Problems problems = backups.write(
                    pieces,
                    order.noUserFiles() ? Backups.Scope.NO_USER_FILES : Backups.Scope.ALL,
                    Optional.ofNullable(order.file()).map(Path::of),
                    pieces);
            pieces.send(problems.changed(), problems.missing());
        } catch (InvalidPathException e) {
            throw Refusal.badInput("The argument 'file' is not a path.");
        } catch (IOException e) {
            throw Refusal.failed("No backup was made: " + e + ". Fix that, and try again.");
        }
    }

    /** Blocks while the caller is slow, and so buffers at most one piece. */
    private static final class Pieces extends OutputStream implements Backups.Meter {
        private static final int PIECE = 128 * 1024;

        private final Call<BackupCalls.Piece> call;
        private final ByteArrayOutputStream piece = new ByteArrayOutputStream();
        private long done;
        private long total;

        Pieces(Call<BackupCalls.Piece> call) {
            this.call = call;
        }

        @Override
        public void read(long bytes, long ofAbout) {
            done = bytes;
            total = ofAbout;
        }

        @Override
        public void write(int one) throws IOException {
            write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            piece.write(bytes, offset, length);
            if (piece.size() >= PIECE) {
                send(List.of(), List.of());
            }
        }

        void send(List<String> changed, List<String> missing) throws IOException {
            if (!call.isOpen()) {
                throw new IOException("the caller has disconnected");
            }
            call.send(new BackupCalls.Piece(
                    Base64.getEncoder().encodeToString(piece.toByteArray()), done, total, changed, missing));
            piece.reset();
        }
    }
}
