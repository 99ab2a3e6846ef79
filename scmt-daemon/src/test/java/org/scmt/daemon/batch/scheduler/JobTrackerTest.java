package org.scmt.daemon.batch.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.base.Program;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.database.Database;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.policies.Policy;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.policies.PolicyReader;
import org.scmt.daemon.batch.policies.PolicyVerdict;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.Slurm;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** Jobs on their way through Slurm, with the real database. */
class JobTrackerTest {
    static final SubmissionInfo TICKET =
            new SubmissionInfo(System.getProperty("user.name"), "default", "", "", Instant.EPOCH);

    @TempDir
    Path root;

    final FakeSlurm slurm = new FakeSlurm();
    Duration waitLimit = Duration.ofDays(1);
    Duration dying = Duration.ZERO;
    final Outages outages = new Outages(Duration.ZERO);
    Database database;
    BatchStores batch;
    JobTracker tracker;
    SlurmSubmitter submitter;

    @BeforeEach
    void open() throws IOException {
        database = Database.embedded(root.resolve("database"));
        restart();
    }

    /** Forgets all that is not in the database. */
    void restart() throws IOException {
        batch = BatchStores.open(database, root.resolve("jobs"), Fixtures.idleOutbox(database), () -> {});
        SweepWorkers workers = new SweepWorkers(batch.sweeps());
        tracker = new JobTracker(slurm, batch, workers, outages, new JobTracker.Timeouts(waitLimit, dying));
        submitter = new SlurmSubmitter(
                slurm, batch, workers, new SubmitBackoff(Duration.ZERO), Fixtures.scripts(), Fixtures.PLAN.master());
    }

    @AfterEach
    void close() {
        database.close();
    }

    void submit(int retries, String... words) {
        batch.jobs().add(TICKET, new BatchJob.Work(List.of(words), "/", retries, JobOptions.ofTasks(1)), "");
    }

    void look() throws IOException {
        tracker.follow(slurm.allocations());
        submitter.submit(batch.jobs().open().stream()
                .filter(BatchJob::waits)
                .limit(3)
                .map(JobTrackerTest::start)
                .toList());
    }

    static FairShareScheduler.Start start(BatchJob job) {
        return new FairShareScheduler.Start(
                new CoreRequest.OfJob(job, ResourceRequest.ofTasks(1)), ResourceRequest.ofTasks(1));
    }

    BatchJob.Run run(int id) {
        return batch.jobs().find(id).orElseThrow().run();
    }

    @Test
    void crashesAtAnyMomentNeitherLoseAJobNorRunItTwice() throws IOException {
        Random random = new Random(11);
        IntStream.range(0, 60).forEach(job -> submit(0, "true"));
        slurm.crashes = () -> random.nextInt(6) == 0;
        int crashes = 0;
        for (int round = 0; round < 2000 && !batch.jobs().open().isEmpty(); round++) {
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
        assertThat(slurm.started).hasSize(60).doesNotHaveDuplicates();
        assertThat(batch.jobs().all()).map(job -> job.run().state()).hasSize(60).containsOnly(JobState.DONE);
    }

    @Test
    void aCopyThatArrivesAfterTheCrashNeverRuns() throws IOException {
        submit(0, "true");
        look();
        slurm.submit(new Slurm.Launch(
                "scmt-job-1", TICKET.user(), ResourceRequest.ofTasks(1), Duration.ZERO, "/", root, List.of(), "", ""));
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
        assertThat(run(1).state()).isEqualTo(JobState.FAILED);
        assertThat(run(1).reason()).contains("no retry left", "node-1");
    }

    @Test
    void aJobThatAFullDiskKeptFromStartingNeedsNoRetry() throws IOException {
        submit(0, "true");
        look();
        slurm.end(1, "CANCELLED", 0);
        look();
        assertThat(slurm.started).hasSize(2);

        // Its prolog has waited for /cluster.
        slurm.used = Duration.ofMinutes(1);
        slurm.end(2, "CANCELLED", 0);
        look();
        assertThat(slurm.started).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"I/O error writing script/environment to file, QUEUED", "Invalid feature specification, FAILED"})
    void aJobThatSlurmKeepsRefusingFailsUnlessTheMasterIsAtFault(String refusal, JobState state) throws IOException {
        submit(0, "true");
        slurm.refusal = refusal;
        for (int round = 0; round < 5; round++) {
            look();
        }
        assertThat(run(1).state()).isEqualTo(state);
    }

    @Test
    void aJobThatFailsBeforeItsScriptRunsUsesARetry() throws IOException {
        submit(1, "true");
        look();
        slurm.end(1, "FAILED", 181);
        look();
        slurm.end(2, "FAILED", 181);
        look();
        assertThat(run(1).reason()).isEqualTo("It has no retry left, and it could not start on node-1.");
    }

    @Test
    void aJobThatFailsToStartOnANodeThatHasJustBootedRunsAgain() throws IOException {
        submit(1, "true");
        look();
        slurm.put(1, Allocation.Stage.RUNNING, "CONFIGURING");
        look();
        slurm.end(1, "FAILED", 181);
        look();
        assertThat(slurm.started).hasSize(2);
        assertThat(run(1).reruns()).isEqualTo(1);
    }

    @Test
    void aJobThatFailsToStartWhileItIsBeingCancelledDoesNotRunAgain() throws IOException {
        submit(1, "true");
        look();
        slurm.end(1, "FAILED", 181);
        batch.jobs().cancel(List.of(1), "");
        look();
        assertThat(run(1).state()).isEqualTo(JobState.CANCELLED);
        assertThat(slurm.started).hasSize(1);
    }

    @Test
    void aJobThatIsCancelledInSlurmWhileItsNodeBootsDoesNotRunAgain() throws IOException {
        submit(1, "true");
        look();
        slurm.put(1, Allocation.Stage.RUNNING, "CONFIGURING");
        look();
        restart();
        slurm.end(1, "CANCELLED", 0);
        look();
        assertThat(run(1).state()).isEqualTo(JobState.CANCELLED);
    }

    @ParameterizedTest
    @CsvSource({"0, 1, CANCELLED", "143, 1, CANCELLED", "137, 2, QUEUED"})
    void aJobThatIsCancelledJustAfterItsStartRunsAgainOnlyIfACrashMayHaveCausedIt(
            int exit, long firstId, JobState state) throws IOException {
        submit(1, "kill -TERM $PPID");
        look();
        runScript();
        slurm.firstId = firstId;
        slurm.end(1, "CANCELLED", exit);
        look();
        assertThat(run(1).state()).isEqualTo(state);
    }

    @Test
    void anEarlierAttemptsStartDoesNotHideAFailedLaunch() throws IOException {
        submit(1, "kill -TERM $PPID");
        look();
        runScript();
        slurm.end(1, "NODE_FAIL", 0);
        look();
        slurm.end(2, "CANCELLED", 0);
        look();
        assertThat(slurm.started).hasSize(3);
    }

    @Test
    void aJobThatIsCancelledInSlurmBeforeItsStartDoesNotRunAgain() throws IOException {
        submit(1, "true");
        look();
        slurm.end(1, "CANCELLED", 0, "");
        look();
        assertThat(run(1).state()).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void aJobThatSlurmEndsWithoutANodeAfterACrashIsLost() throws IOException {
        submit(1, "true");
        look();
        slurm.firstId = 2;
        slurm.end(1, "CANCELLED", 0, "");
        look();
        assertThat(run(1).reruns()).isEqualTo(1);

        slurm.end(2, "FAILED", 0, "");
        look();
        assertThat(run(1).reason()).contains("no retry left");
    }

    @Test
    void aJobThatFailsByItselfDoesNotRunAgain() throws IOException {
        submit(2, "exit 7");
        look();
        slurm.end(1, "FAILED", runScript());
        look();
        assertThat(run(1).exit()).isEqualTo(7);
        assertThat(slurm.started).hasSize(1);
    }

    @Test
    void aCancellationOutlastsARestartAndWinsOverAHandover() throws IOException {
        submit(0, "true");
        look();
        submit(0, "true");
        BatchJob stale = batch.jobs().find(2).orElseThrow();
        batch.jobs().cancel(List.of(1, 2), "");
        submitter.submit(List.of(start(stale)));
        restart();
        look();
        assertThat(slurm.live).isEmpty();
        assertThat(slurm.started).containsExactly("scmt-job-1");
        assertThat(run(2).state()).isEqualTo(JobState.CANCELLED);
    }

    @Test
    void aJobSentOffABusyNodeCostsNoRetry() throws IOException {
        submit(0, "true");
        look();
        Policy policy = PolicyReader.read("p", "killsignal 15", remark -> {});
        new Evictions(slurm, batch.jobs(), tracker)
                .enforce(
                        slurm.allocations(),
                        Map.of(
                                "node-1",
                                new PolicyMonitor.Terms(
                                        policy, new PolicyVerdict(PolicyVerdict.State.BUSY, "it is hot"))));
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
        batch.jobs().cancel(List.of(1), "");
        submit(0, large);
    }

    @Test
    void aJobThatIsStuckInSlurmIsTakenBack() throws IOException {
        waitLimit = Duration.ZERO;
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
    void aJobThatSlurmHasForgottenRunsAgainOnlyOnceItsNodeHasReported() throws IOException {
        submit(1, "true");
        look();
        look();
        slurm.live.clear();
        slurm.node = SlurmNode.State.SILENT;
        look();
        look();
        assertThat(slurm.started).hasSize(1);
        assertThat(tracker.isSettling(batch.jobs().find(1).orElseThrow())).isTrue();
        slurm.node = SlurmNode.State.OPEN;
        look();
        assertThat(slurm.started).hasSize(2);
        assertThat(run(1).reason()).contains("no record");
    }

    @Test
    void aLostJobIsGivenTimeToDieBeforeItRunsAgain() throws IOException {
        dying = Duration.ofDays(1);
        restart();
        submit(1, "true");
        look();
        slurm.end(1, "NODE_FAIL", 0);
        look();
        look();
        assertThat(slurm.started).hasSize(1);
    }

    @Test
    void aJobCancelledInAnOutageEndsAsItReallyDid() throws IOException {
        submit(0, "true");
        submit(0, "true");
        look();
        look();
        outages.note(List.of("node-1"), List.of("node-1"));
        batch.jobs().cancel(List.of(1, 2), "");
        look();
        assertThat(List.of(run(1).state(), run(2).state())).containsOnly(JobState.CANCELLING);
        slurm.end(1, "COMPLETED", 0);
        outages.note(List.of(), List.of());
        look();
        look();
        assertThat(List.of(run(1).state(), run(2).state())).containsExactly(JobState.DONE, JobState.CANCELLED);
    }

    @ParameterizedTest
    @CsvSource({"node-1,1", "node-[1-2],2"})
    void aJobThatFailsInAnOutageRunsAgainOnlyIfItHadOtherNodesToMiss(String nodes, int runs) throws IOException {
        slurm.runsOn = NodeSets.expand(nodes);
        submit(1, "false");
        look();
        look();
        outages.note(List.of("node-1"), List.of("node-1"));
        slurm.put(1, Allocation.Stage.ENDING);
        look();
        assertThat(slurm.started).hasSize(1);
        slurm.end(1, "FAILED", runScript());
        look();
        assertThat(slurm.started).hasSize(runs);
    }

    @Test
    void aJobsTimeDoesNotRunOutWhileItsEndCannotBeHeard() throws IOException {
        slurm.left = Duration.ofSeconds(5);
        submit(0, "true");
        look();
        tracker.keepFromTimingOut(slurm.allocations());
        assertThat(slurm.left).hasSeconds(5);
        outages.note(List.of("node-1"), List.of("node-1"));
        tracker.keepFromTimingOut(slurm.allocations());
        tracker.keepFromTimingOut(slurm.allocations());
        assertThat(slurm.left).hasSeconds(65);
    }

    @Test
    void aJobEndedByALimitSaysWhich() throws IOException {
        JobOptions plain = JobOptions.ofTasks(1);
        batch.jobs()
                .add(
                        TICKET,
                        new BatchJob.Work(
                                List.of("true"),
                                "/",
                                2,
                                new JobOptions(plain.resources(), 5, "", List.of(), plain.files(), List.of(), 0)),
                        "");
        submit(2, "true");
        look();
        slurm.used = Duration.ofSeconds(6);
        slurm.put(1, Allocation.Stage.RUNNING);
        Files.writeString(batch.outputs().of(2), "slurmstepd: error: Exceeded job memory limit\n");
        slurm.end(2, "CANCELLED", 0);
        look();
        look();
        assertThat(List.of(run(1).state(), run(2).state())).containsOnly(JobState.FAILED);
        assertThat(run(1).reason()).isEqualTo("It reached its time limit of 5 seconds.");
        assertThat(run(2).reason()).contains("memory limit");
    }

    @Test
    void aJobAfterOneThatFailedIsCancelled() throws IOException {
        submit(0, "false");
        look();
        JobOptions plain = JobOptions.ofTasks(1);
        BatchJob next = batch.jobs()
                .add(
                        TICKET,
                        new BatchJob.Work(
                                List.of("true"),
                                "/",
                                0,
                                new JobOptions(plain.resources(), 0, "", List.of(1), plain.files(), List.of(), 0)),
                        "");
        JobDependencies dependencies = new JobDependencies(batch.jobs());
        dependencies.follow();
        assertThat(dependencies.unmet(next)).containsExactly(1);
        slurm.end(1, "FAILED", 1);
        tracker.follow(slurm.allocations());
        dependencies.follow();
        assertThat(run(2).reason()).isEqualTo("It was to run after job 1, which failed.");
    }

    @Test
    void aPlainJobThatDoesNotStartInItsTurnGoesBackAndRests() throws IOException {
        SubmitBackoff backoff = new SubmitBackoff();
        PlainJobs plain = new PlainJobs(slurm, backoff, Duration.ZERO);
        slurm.live.put(1L, FakeSlurm.allocation(1, "plain", "ada", Allocation.Stage.NEXT, 1));
        plain.lineUp(slurm.allocations());
        CoreRequest request = PlainJobs.inLine(slurm.allocations()).findAny().orElseThrow();
        assertThat(backoff.of(request)).isEmpty();
        plain.admit(List.of(new FairShareScheduler.Start(request, request.resources())));
        plain.lineUp(slurm.allocations());
        assertThat(slurm.live.get(1L).stage()).isEqualTo(Allocation.Stage.IN_LINE);
        assertThat(backoff.of(request).orElseThrow()).contains("Resources");
    }

    @Test
    void noWayOfWritingEmptiesTheOutputAndNothingLeftBehindHoldsTheJob() throws IOException {
        submit(0, "echo a; echo b >/dev/stderr; echo c | tee /dev/stdout; sleep 600 & exit 3");
        look();
        assertThat(runScript()).isEqualTo(3);
        assertThat(batch.outputs().of(1)).hasContent("a\nb\nc\nc");
    }

    @ParameterizedTest
    @CsvSource({"0, DONE", "9, FAILED"})
    void aJobThatHasEndedKeepsItsResultThoughSlurmForgetsIt(int exit, JobState state) throws IOException {
        submit(1, "echo once; exit " + exit);
        look();
        assertThat(List.of(runScript(), runScript())).containsOnly(exit);
        assertThat(batch.outputs().of(1)).hasContent("once");
        slurm.end(1, "NODE_FAIL", 0);
        look();
        assertThat(run(1).state()).isEqualTo(state);
        assertThat(run(1).exit()).isEqualTo(exit);
    }

    @ParameterizedTest
    @CsvSource({"exit 1, node-[1-2]", "kill -KILL $$, node-1", "kill -TERM $PPID, node-1", "kill -USR1 $PPID, node-1"})
    void aJobThatGotASignalOrMayHaveLostANodeMayRunAgain(String end, String nodes) throws IOException {
        slurm.runsOn = NodeSets.expand(nodes);
        submit(0, "echo again; " + end);
        look();
        runScript();
        runScript();
        assertThat(batch.outputs().of(1)).hasContent("again\nagain");
    }

    @Test
    void aNewJobDoesNotTakeTheResultOfAForgottenOneWithItsId() throws IOException {
        Files.createFile(
                Files.createDirectories(batch.outputs().attempts().of(1)).resolve("exit-000"));
        submit(0, "exit 5");
        look();
        assertThat(runScript()).isEqualTo(5);
    }

    /** Runs the first job as a node would, and gives its exit status. */
    int runScript() throws IOException {
        String script =
                Files.writeString(root.resolve("script"), slurm.lastScript).toString();
        String output = batch.outputs().of(1).toString();
        String variables = "SLURM_JOB_ID=" + run(1).slurmId() + " SLURM_JOB_NUM_NODES=" + slurm.runsOn.size();
        return Program.run("bash", "-c", variables + " bash $0 >>$1 2>&1", script, output)
                .exit();
    }
}
