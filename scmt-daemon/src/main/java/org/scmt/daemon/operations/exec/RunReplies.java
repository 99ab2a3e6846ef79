package org.scmt.daemon.operations.exec;

import java.util.Base64;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.rpc.router.Call;

/** Sends a run's news to its client. */
record RunReplies(Call<RunItem> call, boolean raw) implements RunNews {
    @Override
    public void accept(RunItem item) {
        call.send(item);
    }

    @Override
    public void output(String node, Duplex.Piece piece) {
        if (raw) {
            call.replies().send(RunItem.of(new RunItem.Output(node, piece.stderr(), "")), piece.bytes());
        } else {
            call.send(RunItem.of(
                    new RunItem.Output(node, piece.stderr(), Base64.getEncoder().encodeToString(piece.bytes()))));
        }
    }
}
