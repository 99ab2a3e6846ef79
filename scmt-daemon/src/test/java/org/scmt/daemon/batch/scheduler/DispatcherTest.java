package org.scmt.daemon.batch.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.base.common.FakeClock;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** One poll at a time, against a Slurm that runs whatever it is given. */
class DispatcherTest extends DispatcherFixture<FakeSlurm> {
    static final SubmissionInfo MINE = new SubmissionInfo(ME, "default", "", "", Instant.EPOCH);

    @Override
    FakeSlurm newSlurm() {
        return new FakeSlurm();
    }

    BatchJob submit() {
        return batch.jobs().add(MINE, new BatchJob.Work(List.of("true"), "/", 0, JobOptions.ofTasks(1)), "");
    }

    void poll() {
        IntStream.range(0, 3).forEach(round -> dispatcher.poll());
    }

    @Test
    void aJobWaitsWhileNoNodeIsOpenAndThenRunsOnce() {
        slurm.node = SlurmNode.State.CLOSED;
        submit();
        poll();
        assertThat(slurm.started).isEmpty();

        slurm.node = SlurmNode.State.OPEN;
        poll();
        slurm.end(1, "COMPLETED", 0);
        poll();

        assertThat(slurm.started).containsExactly("scmt-job-1");
        assertThat(batch.jobs().get(1).run().state()).isEqualTo(JobState.DONE);
    }

    @Test
    void aSlurmThatDoesNotAnswerMakesAJobUnknownAndNeverStartsItAgain() {
        submit();
        poll();

        slurm.crashes = () -> true;
        FakeClock.skip(Duration.ofHours(1));
        poll();
        assertThat(dispatcher.status().whyUnknown(batch.jobs().get(1))).isPresent();

        slurm.crashes = () -> false;
        poll();
        assertThat(dispatcher.status().whyUnknown(batch.jobs().get(1))).isEmpty();
        assertThat(slurm.started).hasSize(1);
    }

    void startSweep() {
        batch.sweeps().begin(MINE, "/p", 1);
        report("first", 1);
        poll();
        assertThat(slurm.live).containsOnlyKeys(1L);
    }

    void report(String secret, int waiting) {
        batch.sweeps()
                .hear(
                        new SweepCalls.Report(1, 1, secret, waiting, 1 - waiting, 0, 0, List.of(), "running", null),
                        JobState.RUNNING);
    }

    @Test
    void theWorkerOfADriverThatHasGoneIsEnded() {
        startSweep();

        FakeClock.skip(Duration.ofMinutes(2));
        poll();

        assertThat(slurm.live).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void afterARestartAWorkerStaysOnlyIfItsOwnDriverGoesOn(boolean resumed) throws IOException {
        startSweep();
        restartDaemon();
        poll();

        if (resumed) {
            batch.sweeps().resume(1);
        }
        report(resumed ? "second" : "first", resumed ? 1 : 0);
        poll();

        assertThat(slurm.live).containsOnlyKeys(resumed ? 2L : 1L);
    }
}
