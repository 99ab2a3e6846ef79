package org.scmt.daemon.dispatch;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
import org.scmt.daemon.jobs.State;
import org.scmt.daemon.jobs.Sweep;
import org.scmt.daemon.jobs.Ticket;
import org.scmt.daemon.policies.Policy;
import org.scmt.daemon.policies.PolicyReader;
import org.scmt.daemon.policies.Verdict;
import org.scmt.daemon.policies.Warden;
import org.scmt.daemon.slurm.Allocation;
import org.scmt.daemon.slurm.Slurm;

/** Who gets the free cores. */
class SharingTest {
    static final Map<String, Integer> WEIGHTS = Map.of("heavy", 3, "light", 1, "other", 2);

    final List<Claim.OfJob> waiting = new ArrayList<>();
    final List<Sharing.Crew> crews = new ArrayList<>();
    Map<String, Warden.Terms> policed = Map.of();
    List<Allocation> inSlurm = List.of();
    Sharing sharing = new Sharing(WEIGHTS::get, Duration.ofDays(1), Duration.ofDays(1));
    int ids;

    static Ticket ticket(String queue, String user) {
        return new Ticket(user, queue, "", "", Instant.EPOCH);
    }

    void submit(int count, String queue, String user, int tasks) {
        for (int job = 0; job < count; job++) {
            waiting.add(new Claim.OfJob(new BatchJob(
                    ++ids,
                    ticket(queue, user),
                    new BatchJob.Work(List.of("true"), "/", tasks, 0),
                    new BatchJob.Run(State.QUEUED, 0, 0, "", null, null, null, ""))));
        }
    }

    void sweep(int id, String queue, String user, int workers, String... unfit) {
        Sweep sweep = new Sweep(id, ticket(queue, user), "/p", 100_000, new Sweep.Tally(State.RUNNING, 0, 0, ""));
        SweepCalls.Report report =
                new SweepCalls.Report(id, 1, "s", 99_000, workers, 0, 0, List.of(unfit), "running", null);
        crews.add(new Sharing.Crew(new Claim.OfSweep(sweep, report), workers, 99_000));
    }

    /** Each number is the idle cores of a node that has eight. */
    Sharing.Outcome share(int... idle) {
        List<Slurm.Slots> nodes = IntStream.range(0, idle.length)
                .mapToObj(at -> new Slurm.Slots("node-" + (at + 1), idle[at], 8))
                .toList();
        Room room = new Room(
                nodes, inSlurm, inSlurm.stream().filter(Tracker::isOurs).toList(), policed);
        Sharing.Outcome outcome = sharing.share(waiting, crews, room, false);
        outcome.starts().forEach(start -> waiting.removeIf(start.claim()::equals));
        return outcome;
    }

    List<String> users(int... idle) {
        return share(idle).starts().stream()
                .map(start -> start.claim().ticket().user())
                .toList();
    }

    @Property(seed = "3", tries = 200)
    void everyWindowOfStartsFollowsTheWeightsAndNoCoreIdles(@ForAll long seed) {
        SharingTest fresh = new SharingTest();
        WEIGHTS.keySet().forEach(queue -> fresh.submit(200, queue, queue, 1));
        Random random = new Random(seed);
        List<String> starts = new ArrayList<>();
        for (int round = 0; round < 20; round++) {
            int idle = random.nextInt(9);
            List<String> now = fresh.users(idle);
            assertThat(now).hasSize(idle);
            starts.addAll(now);
        }
        for (int at = 0; at + 6 <= starts.size(); at++) {
            assertThat(starts.subList(at, at + 6))
                    .containsExactlyInAnyOrder("heavy", "heavy", "heavy", "other", "other", "light");
        }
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

        sharing = new Sharing(WEIGHTS::get, Duration.ZERO, Duration.ZERO);
        assertThat(users(1)).containsExactly("bob");
        assertThat(users(7)).isEmpty();
        assertThat(users(8)).containsExactly("ada");
    }

    @Test
    void aJobThatTheNodesCannotHoldStopsNobody() {
        sharing = new Sharing(WEIGHTS::get, Duration.ZERO, Duration.ZERO);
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
                new Allocation(1, "plain", "bob", Allocation.Stage.NEXT, 2, Set.of(), Set.of()),
                new Allocation(2, "plain", "bob", Allocation.Stage.HELD, 4, Set.of(), Set.of()),
                new Allocation(3, "scmt-job-99", "bob", Allocation.Stage.HELD, 1, Set.of(), Set.of()));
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
                .map(Sharing.Start::excluded)
                .containsExactly(Set.of("node-2", "node-3"), Set.of("node-3"));

        Allocation worker =
                new Allocation(1, "scmt-sweep-1", "ada", Allocation.Stage.RUNNING, 1, Set.of("node-2"), Set.of());
        inSlurm = List.of(worker);
        assertThat(users(0, 7, 8)).isEmpty();
        submit(5, "light", "bob", 1);
        assertThat(users(0, 7, 8)).containsExactly("bob");
        inSlurm = List.of(
                worker,
                new Allocation(2, "scmt-job-1", "bob", Allocation.Stage.RUNNING, 1, Set.of("node-2"), Set.of()));
        assertThat(users(0, 6, 8)).isEmpty();
    }

    @Test
    void aSweepKeepsOffTheNodesOnWhichItCannotStart() {
        sweep(1, "light", "ada", 0, "node-2", "no such, node");
        assertThat(share(1, 8).starts()).map(Sharing.Start::excluded).containsExactly(Set.of("node-2"));
    }

    @Test
    void coresAreNotKeptForLongWhenASweepDoesNotMakeWay() {
        sharing = new Sharing(WEIGHTS::get, Duration.ofDays(1), Duration.ZERO);
        sweep(1, "light", "ada", 6);
        submit(1, "heavy", "bob", 4);
        submit(1, "heavy", "cy", 1);
        assertThat(users(1)).containsExactly("cy");
    }
}
