package org.scmt.daemon.rpc.router;

import java.util.function.BooleanSupplier;
import org.scmt.daemon.rpc.access.Caller;
import org.scmt.invoked.server.Replies;

/** One request's caller and reply channel. It closes when the client disconnects, or its token is revoked. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Call<I extends Record>(
        Caller caller, Replies<Record> replies, BooleanSupplier stillAllowed, byte[] attachment) {
    public void send(I item) {
        replies.send(item);
    }

    public boolean isOpen() {
        return replies.isOpen() && stillAllowed.getAsBoolean();
    }
}
