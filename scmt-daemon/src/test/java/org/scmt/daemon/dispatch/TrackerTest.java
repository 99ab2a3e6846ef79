package org.scmt.daemon.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.scmt.api.Program;
import org.scmt.daemon.Fixtures;
import org.scmt.daemon.database.Database;
import org.scmt.daemon.events.EventLog;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.Postman;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.jobs.Work;
import org.scmt.daemon.policies.Policy;
import org.scmt.daemon.policies.PolicyReader;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Slurm;

/** Jobs on their way through Slurm, with the real database. */
class TrackerTest {
    static final Ticket TICKET = new Ticket(System.getProperty("user.name"), "default", "", "", Instant.EPOCH);

    @TempDir
    Path root;

    final FakeSlurm slurm = new FakeSlurm();
    Duration patience = Duration.ofDays(1);
    Database database;
    Work work;
    Tracker tracker;
    Handover handover;

    @BeforeEach
    void open() throws IOException {
        database = Database.embedded(root.resolve("database"));
        restart();
    }

    /** Forgets all that is not in the database. */
    void restart() throws IOException {
        work = Work.open(
                database,
                root.resolve("jobs"),
                new Postman(database, new EventLog(database), "c", address -> null),
                () -> {});
        tracker = new Tracker(slurm, work.jobs(), work.sweeps(), patience);
        handover = new Handover(slurm, work.jobs(), work.outputs(), Fixtures.scripts(), Fixtures.PLAN.master());
    }

    @AfterEach
    void close() {
        database.close();
    }

    void submit(int retries, String... words) {
        work.jobs().add(TICKET, new BatchJob.Work(List.of(words), "/", 1, retries));
    }

    void look() throws IOException {
        tracker.follow(tracker.recognise(slurm.allocations()));
        handover.submit(work.jobs().open().stream()
                .filter(BatchJob::waits)
                .limit(3)
                .map(job -> new Sharing.Start(new Claim.OfJob(job), Set.of()))
                .toList());
    }

    BatchJob.Run run(int id) {
        return work.jobs().find(id).orElseThrow().run();
    }

    @Test
    void crashesAtAnyMomentNeitherLoseAJobNorSubmitItTwice() throws IOException {
        Random random = new Random(11);
        IntStream.range(0, 60).forEach(job -> submit(0, "true"));
        slurm.crashes = () -> random.nextInt(6) == 0;
        int crashes = 0;
        for (int round = 0; round < 2000 && !work.jobs().open().isEmpty(); round++) {
            try {
                look();
            } catch (FakeSlurm.Crash crash) {
                crashes++;
                restart();
            }
            List.copyOf(slurm.live.values()).stream()
                    .filter(job -> job.hasStarted() && random.nextBoolean())
                    .forEach(job -> slurm.end(job.id(), "COMPLETED", 0));
        }
        assertThat(crashes).isGreaterThan(30);
        assertThat(slurm.submitted)
                .hasSize(60)
                .doesNotHaveDuplicates()
                .containsExactlyInAnyOrderElementsOf(slurm.started);
        assertThat(work.jobs().after(0))
                .map(job -> job.run().state())
                .hasSize(60)
                .containsOnly(State.DONE);
    }

    @Test
    void aCopyThatArrivesAfterTheCrashNeverRuns() throws IOException {
        submit(0, "true");
        look();
        slurm.submit(new Slurm.Launch("scmt-job-1", TICKET.user(), 1, "/", root, Set.of(), true, ""));
        look();
        assertThat(slurm.started).containsExactly("scmt-job-1");
        assertThat(slurm.live).containsOnlyKeys(1L);
    }

    @Test
    void aJobThatLosesItsNodeRunsAgainAsOftenAsItMay() throws IOException {
        submit(2, "true");
        for (long attempt = 1; attempt <= 3; attempt++) {
            look();
            slurm.end(attempt, "NODE_FAIL", 0);
        }
        look();
        assertThat(slurm.started).hasSize(3);
        assertThat(run(1).state()).isEqualTo(State.FAILED);
        assertThat(run(1).reason()).contains("no retry left", "node-1");
    }

    @Test
    void aJobThatFailsByItselfDoesNotRunAgain() throws IOException {
        submit(2, "false");
        look();
        slurm.end(1, "FAILED", 7);
        look();
        assertThat(run(1).exit()).isEqualTo(7);
        assertThat(slurm.started).hasSize(1);
    }

    @Test
    void aCancellationOutlastsARestartAndWinsOverAHandover() throws IOException {
        submit(0, "true");
        look();
        submit(0, "true");
        BatchJob stale = work.jobs().find(2).orElseThrow();
        work.jobs().cancel(List.of(1, 2), "");
        handover.submit(List.of(new Sharing.Start(new Claim.OfJob(stale), Set.of())));
        restart();
        look();
        assertThat(slurm.live).isEmpty();
        assertThat(slurm.started).containsExactly("scmt-job-1");
        assertThat(run(2).state()).isEqualTo(State.CANCELLED);
    }

    @Test
    void aJobSentOffABusyNodeCostsNoRetry() throws IOException {
        submit(0, "true");
        look();
        Policy policy = PolicyReader.read("p", "killsignal 15", remark -> {});
        new Evictions(slurm, work.jobs(), tracker)
                .enforce(
                        slurm.allocations(),
                        Map.of("node-1", new Warden.Terms(policy, new Verdict(Verdict.Mood.BUSY, "it is hot"))));
        look();
        assertThat(slurm.ended.get(1L).exit()).isEqualTo(143);
        assertThat(slurm.started).hasSize(2);
        assertThat(run(1).reason()).isEqualTo("It had to leave node-1, where it is hot.");
    }

    @Test
    void wordsReachTheProgramAsTheyWere() throws IOException {
        submit(0, "printf", "<%s>", "it's $(x)\r\n`y`", "", "*");
        look();
        assertThat(slurm.lastScript).doesNotContain("\r\n");
        assertThat(Program.run(List.of("bash"), slurm.lastScript, Duration.ofMinutes(1))
                        .output())
                .isEqualTo("<it's $(x)\r\n`y`><><*>");
    }

    @Test
    void oneUserCannotFillTheDaemonsMemory() {
        String large = "x".repeat(50_000);
        assertThatThrownBy(() -> IntStream.range(0, 100).forEach(job -> submit(0, large)))
                .hasMessageContaining("no room for more");
        work.jobs().cancel(List.of(1), "");
        submit(0, large);
    }

    @Test
    void aJobThatIsStuckInSlurmIsTakenBack() throws IOException {
        patience = Duration.ZERO;
        restart();
        submit(0, "true");
        look();
        slurm.put(1, Allocation.Stage.BLOCKED);
        look();
        look();
        assertThat(slurm.ended.get(1L).state()).isEqualTo("CANCELLED");
        assertThat(run(1).slurmId()).isEqualTo(2);
        assertThat(run(1).reruns()).isZero();
    }

    @Test
    void aRenamedJobIsStillCancelledAndAStrangersEndIsNotOurs() throws IOException {
        submit(0, "true");
        submit(0, "true");
        look();
        look();
        slurm.live.replaceAll((id, job) -> job.named("other"));
        slurm.end(2, "COMPLETED", 0);
        work.jobs().cancel(List.of(1), "");
        look();
        assertThat(slurm.live).isEmpty();
        assertThat(run(2).reason()).contains("no record");
    }
}
