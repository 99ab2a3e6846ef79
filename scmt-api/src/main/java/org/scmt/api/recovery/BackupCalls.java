package org.scmt.api.recovery;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.Action;

/** The action of scmt backup. */
public final class BackupCalls {
    /** The file is where the caller saves the backup on the master. It is left out of the backup. */
    public record Order(boolean noUserFiles, @Nullable String file) {}

    /**
     * A part of the answer.
     *
     * @param data the next bytes of the file, in Base64
     * @param done how many bytes have been read
     * @param total an estimate of how many will be
     * @param changed in the last piece: files that changed while they were read
     * @param missing in the last piece: what should be in the backup and is not
     */
    public record Piece(String data, long done, long total, List<String> changed, List<String> missing) {}

    public static final Action<Order, Piece> BACKUP = new Action<>("backup", Order.class, Piece.class);

    /** The end of the file name of a backup that lacks something. */
    public static final String INCOMPLETE = ".incomplete";

    private BackupCalls() {}
}
