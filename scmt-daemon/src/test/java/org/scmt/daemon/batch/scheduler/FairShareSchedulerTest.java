package org.scmt.daemon.batch.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.api.batch.SweepCalls;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.jobs.Sweep;
import org.scmt.daemon.batch.policies.Policy;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.policies.PolicyReader;
import org.scmt.daemon.batch.policies.PolicyVerdict;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** Who gets the free cores. */
class FairShareSchedulerTest {
    static final Map<String, Integer> WEIGHTS = Map.of("heavy", 3, "light", 1, "other", 2);

    final List<CoreRequest> waiting = new ArrayList<>();
    final List<FairShareScheduler.SweepDemand> sweepDemands = new ArrayList<>();
    final FairShare fairShare = new FairShare(WEIGHTS::get);
    final List<CoreRequest> running = new ArrayList<>();
    Map<String, PolicyMonitor.Terms> policyTerms = Map.of();
    List<Allocation> inSlurm = List.of();
    FairShareScheduler scheduler =
            new FairShareScheduler(WEIGHTS::get, fairShare, Duration.ofDays(1), Duration.ofDays(1));
    int cap;
    int ids;

    static SubmissionInfo submissionInfoFor(String queue, String user) {
        return new SubmissionInfo(user, queue, "", "", Instant.EPOCH);
    }

    void submit(int count, String queue, String user, int tasks) {
        IntStream.range(0, count).forEach(job -> submit(queue, user, ResourceRequest.ofTasks(tasks)));
    }

    void submit(String queue, String user, ResourceRequest resources) {
        waiting.add(new CoreRequest.OfJob(
                new BatchJob(
                        ++ids,
                        submissionInfoFor(queue, user),
                        new BatchJob.Work(List.of("true"), "/", 0, JobOptions.ofTasks(1)),
                        new BatchJob.Run(JobState.QUEUED, 0, 0, "", null, null, null, "")),
                resources));
    }

    static SlurmNode node(int number, int idle, int memory) {
        return new SlurmNode("node-" + number, SlurmNode.State.OPEN, idle, 8, memory * idle / 8, memory, Set.of());
    }

    void sweep(int id, String queue, String user, int workers, String... unfit) {
        Sweep sweep = new Sweep(
                id, submissionInfoFor(queue, user), "/p", 100_000, new Sweep.Tally(JobState.RUNNING, 0, 0, ""));
        SweepCalls.Report report =
                new SweepCalls.Report(id, 1, "s", 99_000, workers, 0, 0, List.of(unfit), "running", null);
        sweepDemands.add(new FairShareScheduler.SweepDemand(new CoreRequest.OfSweep(sweep, report), workers, 99_000));
    }

    /** Each number is the idle cores of a node that has eight. */
    FairShareScheduler.Outcome share(int... idle) {
        return share(IntStream.range(0, idle.length)
                .mapToObj(at -> node(at + 1, idle[at], 800))
                .toList());
    }

    FairShareScheduler.Outcome share(List<SlurmNode> nodes) {
        CoresInUse held = new CoresInUse(name ->
                new JobQueue(name, 1, 0, Duration.ZERO, new JobQueue.Limits(Duration.ZERO, Duration.ZERO, cap)));
        running.forEach(request -> held.add(CoresInUse.Holder.of(request.info()), request.cores()));
        FairShareScheduler.Outcome outcome =
                scheduler.share(waiting, sweepDemands, new FreeResources(nodes, inSlurm, policyTerms), held);
        outcome.starts().forEach(start -> waiting.removeIf(start.coreRequest()::equals));
        return outcome;
    }

    List<String> users(int... idle) {
        return share(idle).starts().stream()
                .map(start -> start.coreRequest().info().user())
                .toList();
    }

    @Property(seed = "3", tries = 20)
    void coreTimeFollowsTheWeightsHoweverLongEachUsersJobsAre(@ForAll long seed) {
        FairShareSchedulerTest fresh = new FairShareSchedulerTest();
        Random random = new Random(seed);
        Map<String, String> queues = Map.of("ada", "heavy", "bob", "heavy", "cy", "light");
        Map<String, Integer> lengths =
                Map.of("ada", 1 + random.nextInt(30), "bob", 1 + random.nextInt(30), "cy", 1 + random.nextInt(30));
        Map<CoreRequest, Integer> ends = new HashMap<>();
        Map<String, Integer> used = new HashMap<>();
        queues.forEach((user, queue) -> fresh.submit(9, queue, user, 1));
        for (int second = 0; second < 1000; second++) {
            int now = second;
            fresh.running.removeIf(request -> ends.get(request) <= now);
            for (FairShareScheduler.Start start :
                    fresh.share(8 - fresh.running.size()).starts()) {
                SubmissionInfo info = start.coreRequest().info();
                fresh.running.add(start.coreRequest());
                ends.put(start.coreRequest(), now + lengths.get(info.user()));
                fresh.submit(1, info.queue(), info.user(), 1);
            }
            assertThat(fresh.running).hasSize(8);
            for (CoreRequest request : fresh.running) {
                used.merge(request.info().user(), 1, Integer::sum);
                // A start has paid for the first second.
                fresh.fairShare.charge(
                        CoresInUse.Holder.of(request.info()),
                        ends.get(request) - now == lengths.get(request.info().user()) ? 0 : 1);
            }
        }
        assertThat(used.get("ada")).isBetween(2750, 3250);
        assertThat(used.get("bob")).isBetween(2750, 3250);
        assertThat(used.get("cy")).isBetween(1750, 2250);
    }

    @Test
    void whoeverHasHadLessOfLateGoesFirstAndThatIsForgottenInTime() {
        submit(3, "light", "ada", 1);
        submit(9, "light", "bob", 1);
        fairShare.charge(new CoresInUse.Holder("light", "ada"), 3600);
        assertThat(users(3)).containsOnly("bob");
        fairShare.pass(Duration.ofDays(1));
        assertThat(users(2)).containsExactlyInAnyOrder("ada", "bob");
    }

    @Test
    void aUserGetsNoMoreThanTheCapAndHoldsUpNobody() {
        cap = 3;
        submit(5, "light", "ada", 2);
        submit(1, "light", "bob", 1);
        sweep(1, "light", "cy", 0);
        assertThat(users(8)).containsExactlyInAnyOrder("ada", "bob", "cy", "cy", "cy");
    }

    @Test
    void aJobNeedsMemoryAndCoresWhereItAsksForThem() {
        submit("light", "ada", ResourceRequest.ofTasks(1).with(new ResourceRequest.Memory(500, 0)));
        submit(
                "light",
                "bob",
                new ResourceRequest(
                        1, 4, ResourceRequest.Spread.ANY, ResourceRequest.Memory.SHARE, ResourceRequest.Where.ANY));
        submit(
                "light",
                "cy",
                new ResourceRequest(
                        3,
                        1,
                        new ResourceRequest.Spread(3, 3, 0, false),
                        ResourceRequest.Memory.SHARE,
                        ResourceRequest.Where.ANY));
        assertThat(users(3, 3)).isEmpty();
        assertThat(users(5, 0)).containsExactly("ada");
        assertThat(users(1, 1, 5)).containsExactly("bob", "cy");
    }

    @Test
    void whereNodesDifferAJobGetsTheShareOfItsOwn() {
        submit(2, "light", "ada", 1);
        assertThat(share(List.of(node(1, 1, 800), node(2, 1, 8000))).starts())
                .map(start -> start.resources().memory().perCore() + " not on "
                        + start.resources().where().excluded())
                .containsExactly("1000 not on [node-1]", "100 not on [node-2]");
    }

    @Test
    void coresAreKeptOnlyWhereTheOverdueJobCanRun() {
        scheduler = new FairShareScheduler(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
        submit("heavy", "ada", ResourceRequest.ofTasks(8).without(List.of("node-2")));
        submit(9, "heavy", "bob", 1);
        assertThat(users(1, 0)).containsExactly("bob");
        assertThat(users(4, 2)).containsExactly("bob", "bob");
    }

    @Property(seed = "4", tries = 500)
    void aPlacementKeepsToTheShapeAndIsFoundWheneverThereIsOne(@ForAll long seed) {
        Random random = new Random(seed);
        List<SlurmNode> nodes = IntStream.range(0, 4)
                .mapToObj(at -> node(at, random.nextInt(9), 800))
                .toList();
        int least = 1 + random.nextInt(3);
        ResourceRequest resources = new ResourceRequest(
                least + random.nextInt(8),
                1 + random.nextInt(3),
                new ResourceRequest.Spread(least, least + random.nextInt(2), 0, false),
                ResourceRequest.Memory.SHARE,
                ResourceRequest.Where.ANY);
        boolean possible = IntStream.range(1, 16).anyMatch(subset -> {
            int[] tasks = IntStream.range(0, 4)
                    .filter(at -> (subset >> at & 1) == 1)
                    .map(at -> nodes.get(at).idle() / resources.coresPerTask())
                    .toArray();
            return tasks.length >= least
                    && tasks.length <= resources.spread().maxNodes()
                    && IntStream.of(tasks).allMatch(some -> some > 0)
                    && IntStream.of(tasks).sum() >= resources.tasks();
        });
        Map<SlurmNode, Integer> placement = Placement.of(resources, nodes, SlurmNode::memoryShare);
        assertThat(placement.values().stream().mapToInt(Integer::intValue).sum())
                .isEqualTo(possible ? resources.cores() : 0);
        assertThat(placement.size())
                .isBetween(possible ? least : 0, resources.spread().maxNodes());
        placement.forEach((node, cores) -> assertThat(cores).isBetween(1, node.idle()));
    }

    @Test
    void usersTakeTurnsHoweverManyJobsOrSweepsEachHas() {
        submit(50, "light", "ada", 1);
        sweep(1, "light", "ada", 0);
        submit(2, "light", "bob", 1);
        assertThat(users(6)).containsExactly("ada", "bob", "ada", "bob", "ada", "ada");
    }

    @Test
    void aQueueThatRestedGetsNoBurst() {
        submit(100, "heavy", "ada", 1);
        IntStream.range(0, 5).forEach(round -> share(8));
        submit(100, "light", "bob", 1);
        assertThat(users(8)).filteredOn("bob"::equals).hasSize(2);
    }

    @Test
    void smallJobsOvertakeAWideOneButNotForEver() {
        submit(1, "heavy", "ada", 8);
        submit(9, "heavy", "bob", 1);
        assertThat(users(2)).containsExactly("bob", "bob");
        assertThat(users(1)).containsExactly("bob");

        scheduler = new FairShareScheduler(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
        assertThat(users(1)).containsExactly("bob");
        assertThat(users(7)).isEmpty();
        assertThat(users(8)).containsExactly("ada");
    }

    @Test
    void aJobThatTheNodesCannotHoldStopsNobody() {
        scheduler = new FairShareScheduler(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
        submit(1, "heavy", "ada", 9);
        submit(2, "heavy", "ada", 1);
        assertThat(users(1)).hasSize(1);
        assertThat(users(1)).hasSize(1);
    }

    @Test
    void aSweepMakesWayForAWideJob() {
        sweep(1, "light", "ada", 6);
        assertThat(share(2).yielding()).isEmpty();
        submit(1, "light", "bob", 4);
        FairShareScheduler.Outcome outcome = share(2);
        assertThat(outcome.starts()).isEmpty();
        assertThat(outcome.yielding()).containsExactly(1);
        assertThat(users(5)).containsExactly("bob", "ada");
    }

    @Test
    void sweepsTradeWorkersOnlyUntilEachHasItsShare() {
        sweep(1, "light", "ada", 6);
        sweep(2, "heavy", "bob", 2);
        assertThat(share(0).yielding()).containsExactly(1);
        sweepDemands.clear();
        sweep(1, "light", "ada", 2);
        sweep(2, "heavy", "bob", 6);
        assertThat(share(0).yielding()).isEmpty();
    }

    @Test
    void whatSlurmIsAboutToStartHasItsCoresAlready() {
        submit(8, "light", "ada", 1);
        inSlurm = List.of(
                FakeSlurm.allocation(1, "plain", "bob", Allocation.Stage.NEXT, 2),
                FakeSlurm.allocation(2, "plain", "bob", Allocation.Stage.HELD, 4),
                FakeSlurm.allocation(3, "scmt-job-99", "bob", Allocation.Stage.HELD, 1));
        assertThat(users(8)).hasSize(5);
    }

    @Test
    void aNodeWithAPolicyIsUsedLastAndWithinItsLimits() {
        Policy policy = PolicyReader.read("p", "totaljoblimit 2", remark -> {});
        policyTerms = Map.of(
                "node-2", new PolicyMonitor.Terms(policy, new PolicyVerdict(PolicyVerdict.State.OPEN, "")),
                "node-3", new PolicyMonitor.Terms(policy, new PolicyVerdict(PolicyVerdict.State.CLOSED, "")));
        sweep(1, "light", "ada", 0);
        assertThat(share(1, 8, 8).starts())
                .map(start -> Set.copyOf(start.resources().where().excluded()))
                .containsExactly(Set.of("node-2", "node-3"), Set.of("node-3"));

        Allocation worker = FakeSlurm.allocation(1, "scmt-sweep-1", "ada", Allocation.Stage.RUNNING, 1, "node-2");
        inSlurm = List.of(worker);
        assertThat(users(0, 7, 8)).isEmpty();
        submit(5, "light", "bob", 1);
        assertThat(users(0, 7, 8)).containsExactly("bob");
        inSlurm = List.of(worker, FakeSlurm.allocation(2, "scmt-job-1", "bob", Allocation.Stage.RUNNING, 1, "node-2"));
        assertThat(users(0, 6, 8)).isEmpty();
    }

    @Test
    void aSweepKeepsOffTheNodesOnWhichItCannotStart() {
        sweep(1, "light", "ada", 0, "node-2");
        assertThat(share(1, 8).starts())
                .map(start -> Set.copyOf(start.resources().where().excluded()))
                .containsExactly(Set.of("node-2"));
    }

    @Test
    void coresAreNotKeptForLongWhenASweepDoesNotMakeWay() {
        scheduler = new FairShareScheduler(WEIGHTS::get, fairShare, Duration.ofDays(1), Duration.ZERO);
        sweep(1, "light", "ada", 6);
        submit(1, "heavy", "bob", 4);
        submit(1, "heavy", "cy", 1);
        assertThat(users(1)).containsExactly("cy");
    }
}
