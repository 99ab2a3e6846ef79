package org.scmt.daemon.batch.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.Database;

class JobsTest {
    static final Jobs.NewJob JOB = new Jobs.NewJob(
            new SubmissionInfo(System.getProperty("user.name"), "default", "", "", Instant.EPOCH),
            new BatchJob.Work(List.of("true"), "/", 0, JobOptions.ofTasks(1)),
            "");

    @TempDir
    Path root;

    BatchStores open(Database database) throws IOException {
        return BatchStores.open(database, root.resolve("jobs"), Fixtures.idleOutbox(database), () -> {});
    }

    @Test
    void oldJobsThatHaveEndedAreDeletedWithTheirFilesButNotWhatTheirLinksPointTo() throws IOException {
        try (Database database = Database.embedded(root.resolve("database"))) {
            BatchStores batch = open(database);
            batch.jobs().addAll(Collections.nCopies(5, JOB));
            batch.jobs().cancel(List.of(1, 3, 4, 5), "");
            Path foreign = Files.createFile(
                    Files.createDirectory(root.resolve("foreign")).resolve("file"));
            Files.createSymbolicLink(batch.outputs().attempts().of(1).resolve("link"), foreign.getParent());
            // As if all the jobs in between had been submitted.
            database.writeDurably(sql -> sql.execute("UPDATE jobs SET id = ? WHERE id = 5", Jobs.KEPT + 2));

            Jobs jobs = open(database).jobs();
            jobs.addAll(List.of(JOB));

            assertThat(jobs.all()).map(BatchJob::id).containsExactly(2, 4, Jobs.KEPT + 2, Jobs.KEPT + 3);
            assertThat(List.of(1, 2, 3, 4))
                    .filteredOn(id -> Files.exists(batch.outputs().of(id)))
                    .containsExactly(2, 4);
            assertThat(List.of(1, 2, 3, 4))
                    .filteredOn(id -> Files.exists(batch.outputs().attempts().of(id)))
                    .containsExactly(2, 4);
            assertThat(foreign).exists();
        }
    }
}
