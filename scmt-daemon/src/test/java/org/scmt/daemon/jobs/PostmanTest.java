package org.scmt.daemon.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.Fixtures;
import org.scmt.daemon.alerts.Channel;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.events.EventLog;

class PostmanTest {
    @Test
    void aLetterThatIsRefusedForGoodHoldsUpNoOtherToItsAddress(@TempDir Path root) throws IOException {
        List<String> sent = new CopyOnWriteArrayList<>();
        Channel filter = Fixtures.channel((subject, body) -> {
            if (subject.contains("lottery")) {
                throw new IOException("550 looks like spam");
            }
            sent.add(subject);
        });
        try (Database database = Database.embedded(root);
                Postman postman = new Postman(database, new EventLog(database), "c", address -> filter)) {
            database.write(sql -> {
                postman.add(sql, new Letter("ada@example.org", "Job 1 done: lottery", "text"));
                postman.add(sql, new Letter("ada@example.org", "Job 2 done", "text"));
            });
            postman.wake();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(
                            () -> assertThat(sent).containsExactly("[c] A message was refused", "[c] Job 2 done"));
        }
    }
}
