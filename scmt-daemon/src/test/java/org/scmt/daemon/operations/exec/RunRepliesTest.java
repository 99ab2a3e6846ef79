package org.scmt.daemon.operations.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.scmt.api.operations.RunItem;
import org.scmt.daemon.remote.shell.Duplex;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.invoked.server.Replies;

class RunRepliesTest {
    @Test
    void aClientThatDoesNotAskForRawOutputGetsBase64() {
        List<Record> items = new ArrayList<>();
        Replies<Record> replies = new Replies<>() {
            @Override
            public void send(Record item) {
                items.add(item);
            }

            @Override
            public boolean isOpen() {
                return true;
            }
        };

        new RunReplies(new Call<>(null, replies, () -> true, new byte[0]), false)
                .output("n1", new Duplex.Piece(true, "a\n".getBytes(UTF_8)));

        assertThat(items).containsExactly(RunItem.of(new RunItem.Output("n1", true, "YQo=")));
    }
}
