package org.scmt.daemon.dispatch;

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
import org.scmt.api.SweepCalls;
import org.scmt.daemon.jobs.BatchJob;
import org.scmt.daemon.jobs.JobOptions;
import org.scmt.daemon.jobs.JobQueue;
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.policies.Policy;
import org.scmt.daemon.policies.PolicyReader;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Shape;
import org.scmt.daemon.slurm.SlurmNode;

/** Who gets the free cores. */
class SharingTest {
    static final Map<String, Integer> WEIGHTS = Map.of("heavy", 3, "light", 1, "other", 2);

    final List<Claim> waiting = new ArrayList<>();
    final List<Sharing.Crew> crews = new ArrayList<>();
    final FairShare fairShare = new FairShare(WEIGHTS::get);
    final List<Claim> running = new ArrayList<>();
    Map<String, Warden.Terms> policed = Map.of();
    List<Allocation> inSlurm = List.of();
    Sharing sharing = new Sharing(WEIGHTS::get, fairShare, Duration.ofDays(1), Duration.ofDays(1));
    int cap;
    int ids;

    static Ticket ticket(String queue, String user) {
        return new Ticket(user, queue, "", "", Instant.EPOCH);
    }

    void submit(int count, String queue, String user, int tasks) {
        IntStream.range(0, count).forEach(job -> submit(queue, user, Shape.ofTasks(tasks)));
    }

    void submit(String queue, String user, Shape shape) {
        waiting.add(new Claim.OfJob(
                new BatchJob(
                        ++ids,
                        ticket(queue, user),
                        new BatchJob.Work(List.of("true"), "/", 0, JobOptions.ofTasks(1)),
                        new BatchJob.Run(State.QUEUED, 0, 0, "", null, null, null, "")),
                shape));
    }

    static SlurmNode node(int number, int idle, int memory) {
        return new SlurmNode("node-" + number, SlurmNode.Standing.OPEN, idle, 8, memory * idle / 8, memory, Set.of());
    }

    void sweep(int id, String queue, String user, int workers, String... unfit) {
        Sweep sweep = new Sweep(id, ticket(queue, user), "/p", 100_000, new Sweep.Tally(State.RUNNING, 0, 0, ""));
        SweepCalls.Report report =
                new SweepCalls.Report(id, 1, "s", 99_000, workers, 0, 0, List.of(unfit), "running", null);
        crews.add(new Sharing.Crew(new Claim.OfSweep(sweep, report), workers, 99_000));
    }

    /** Each number is the idle cores of a node that has eight. */
    Sharing.Outcome share(int... idle) {
        return share(IntStream.range(0, idle.length)
                .mapToObj(at -> node(at + 1, idle[at], 800))
                .toList());
    }

    Sharing.Outcome share(List<SlurmNode> nodes) {
        Holdings held = new Holdings(name ->
                new JobQueue(name, 1, 0, Duration.ZERO, new JobQueue.Limits(Duration.ZERO, Duration.ZERO, cap)));
        running.forEach(claim -> held.add(Holdings.Holder.of(claim.ticket()), claim.cores()));
        Sharing.Outcome outcome = sharing.share(waiting, crews, new Room(nodes, inSlurm, policed), held);
        outcome.starts().forEach(start -> waiting.removeIf(start.claim()::equals));
        return outcome;
    }

    List<String> users(int... idle) {
        return share(idle).starts().stream()
                .map(start -> start.claim().ticket().user())
                .toList();
    }

    @Property(seed = "3", tries = 20)
    void coreTimeFollowsTheWeightsHoweverLongEachUsersJobsAre(@ForAll long seed) {
        SharingTest fresh = new SharingTest();
        Random random = new Random(seed);
        Map<String, String> queues = Map.of("ada", "heavy", "bob", "heavy", "cy", "light");
        Map<String, Integer> lengths =
                Map.of("ada", 1 + random.nextInt(30), "bob", 1 + random.nextInt(30), "cy", 1 + random.nextInt(30));
        Map<Claim, Integer> ends = new HashMap<>();
        Map<String, Integer> used = new HashMap<>();
        queues.forEach((user, queue) -> fresh.submit(9, queue, user, 1));
        for (int second = 0; second < 1000; second++) {
            int now = second;
            fresh.running.removeIf(claim -> ends.get(claim) <= now);
            for (Sharing.Start start : fresh.share(8 - fresh.running.size()).starts()) {
                Ticket ticket = start.claim().ticket();
                fresh.running.add(start.claim());
                ends.put(start.claim(), now + lengths.get(ticket.user()));
                fresh.submit(1, ticket.queue(), ticket.user(), 1);
            }
            assertThat(fresh.running).hasSize(8);
            for (Claim claim : fresh.running) {
                used.merge(claim.ticket().user(), 1, Integer::sum);
                // A start has paid for the first second.
                fresh.fairShare.charge(
                        Holdings.Holder.of(claim.ticket()),
                        ends.get(claim) - now == lengths.get(claim.ticket().user()) ? 0 : 1);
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
        fairShare.charge(new Holdings.Holder("light", "ada"), 3600);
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
        submit("light", "ada", Shape.ofTasks(1).with(new Shape.Memory(500, 0)));
        submit("light", "bob", new Shape(1, 4, Shape.Spread.ANY, Shape.Memory.SHARE, Shape.Where.ANY));
        submit("light", "cy", new Shape(3, 1, new Shape.Spread(3, 3, 0, false), Shape.Memory.SHARE, Shape.Where.ANY));
        assertThat(users(3, 3)).isEmpty();
        assertThat(users(5, 0)).containsExactly("ada");
        assertThat(users(1, 1, 5)).containsExactly("bob", "cy");
    }

    @Test
    void whereNodesDifferAJobGetsTheShareOfItsOwn() {
        submit(2, "light", "ada", 1);
        assertThat(share(List.of(node(1, 1, 800), node(2, 1, 8000))).starts())
                .map(start -> start.shape().memory().perCore() + " not on "
                        + start.shape().where().excluded())
                .containsExactly("1000 not on [node-1]", "100 not on [node-2]");
    }

    @Test
    void coresAreKeptOnlyWhereTheOverdueJobCanRun() {
        sharing = new Sharing(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
        submit("heavy", "ada", Shape.ofTasks(8).without(List.of("node-2")));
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
        Shape shape = new Shape(
                least + random.nextInt(8),
                1 + random.nextInt(3),
                new Shape.Spread(least, least + random.nextInt(2), 0, false),
                Shape.Memory.SHARE,
                Shape.Where.ANY);
        boolean possible = IntStream.range(1, 16).anyMatch(subset -> {
            int[] tasks = IntStream.range(0, 4)
                    .filter(at -> (subset >> at & 1) == 1)
                    .map(at -> nodes.get(at).idle() / shape.coresPerTask())
                    .toArray();
            return tasks.length >= least
                    && tasks.length <= shape.spread().maxNodes()
                    && IntStream.of(tasks).allMatch(some -> some > 0)
                    && IntStream.of(tasks).sum() >= shape.tasks();
        });
        Map<SlurmNode, Integer> placement = Placement.of(shape, nodes, SlurmNode::memoryShare);
        assertThat(placement.values().stream().mapToInt(Integer::intValue).sum())
                .isEqualTo(possible ? shape.cores() : 0);
        assertThat(placement.size())
                .isBetween(possible ? least : 0, shape.spread().maxNodes());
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

        sharing = new Sharing(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
        assertThat(users(1)).containsExactly("bob");
        assertThat(users(7)).isEmpty();
        assertThat(users(8)).containsExactly("ada");
    }

    @Test
    void aJobThatTheNodesCannotHoldStopsNobody() {
        sharing = new Sharing(WEIGHTS::get, fairShare, Duration.ZERO, Duration.ZERO);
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
        Sharing.Outcome outcome = share(2);
        assertThat(outcome.starts()).isEmpty();
        assertThat(outcome.yielding()).containsExactly(1);
        assertThat(users(5)).containsExactly("bob", "ada");
    }

    @Test
    void sweepsTradeWorkersOnlyUntilEachHasItsShare() {
        sweep(1, "light", "ada", 6);
        sweep(2, "heavy", "bob", 2);
        assertThat(share(0).yielding()).containsExactly(1);
        crews.clear();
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
        policed = Map.of(
                "node-2", new Warden.Terms(policy, new Verdict(Verdict.Mood.OPEN, "")),
                "node-3", new Warden.Terms(policy, new Verdict(Verdict.Mood.CLOSED, "")));
        sweep(1, "light", "ada", 0);
        assertThat(share(1, 8, 8).starts())
                .map(start -> Set.copyOf(start.shape().where().excluded()))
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
                .map(start -> Set.copyOf(start.shape().where().excluded()))
                .containsExactly(Set.of("node-2"));
    }

    @Test
    void coresAreNotKeptForLongWhenASweepDoesNotMakeWay() {
        sharing = new Sharing(WEIGHTS::get, fairShare, Duration.ofDays(1), Duration.ZERO);
        sweep(1, "light", "ada", 6);
        submit(1, "heavy", "bob", 4);
        submit(1, "heavy", "cy", 1);
        assertThat(users(1)).containsExactly("cy");
    }
}
