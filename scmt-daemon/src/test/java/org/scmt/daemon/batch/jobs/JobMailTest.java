package org.scmt.daemon.batch.jobs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.base.events.EventLog;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Outbox;

class JobMailTest {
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
                Outbox outbox = new Outbox(
                        Outbox.Topic.JOB, database, new EventLog(database), "c", address -> Optional.of(filter))) {
            database.write(sql -> {
                new JobMail("ada@example.org", "Job 1 done: lottery", "text").addTo(outbox, sql);
                new JobMail("ada@example.org", "Job 2 done", "text").addTo(outbox, sql);
            });
            outbox.wake();
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(
                            () -> assertThat(sent).containsExactly("[c] A message was refused", "[c] Job 2 done"));
        }
    }
}
