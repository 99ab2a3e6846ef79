package org.scmt.daemon.batch.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EndedJobsTest {
    @Test
    void aLineIsReadAfterWhatAPowerCutLeft(@TempDir Path folder) throws IOException {
        EndedJobs log = new EndedJobs(Files.writeString(
                folder.resolve("ended"),
                "\0\0\0JobId=1 Name=plain JobState=COMPLETED\nJobId=2 Name=plJobId=3 Name=plain JobState=FAILED\n"));

        assertThat(log.find(1).map(Slurm.Ending::state)).contains("COMPLETED");
        assertThat(log.find(2)).isEmpty();
        assertThat(log.find(3).map(Slurm.Ending::state)).contains("FAILED");
        assertThat(log.after(log.after(EndedJobs.Position.START).next()).endings())
                .map(Slurm.Ending::id)
                .containsExactly(1L, 3L);
    }
}
