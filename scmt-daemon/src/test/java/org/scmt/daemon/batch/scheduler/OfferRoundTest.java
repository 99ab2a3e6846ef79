package org.scmt.daemon.batch.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.base.common.FakeClock;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Portion;

/** Who is offered what, and what becomes of the tasks. */
class OfferRoundTest extends DispatcherFixture<SimulatedSlurm> {
    @Override
    SimulatedSlurm newSlurm() {
        return new SimulatedSlurm();
    }

    List<Portion> offered(Framework framework) {
        return offers.madeTo(framework).stream().map(Offer::whole).toList();
    }

    /** Each framework takes all that it is offered. */
    void takeAll() {
        dispatcher.poll();
        offers.standing().offers().forEach(offer -> accept(offer, offer.tasks()));
        dispatcher.poll();
        dispatcher.poll();
    }

    void endOldest() {
        slurm.live.keySet().stream().findFirst().ifPresent(oldest -> slurm.end(oldest, "COMPLETED", 0));
    }

    long running(Framework framework) {
        return batch.jobs().open().stream()
                .filter(job -> framework.owns(job) && job.run().state() == JobState.RUNNING)
                .count();
    }

    Offer offerOf(Framework framework, int tasks) {
        slurm.addNode(4, 400);
        want(framework, tasks, 1, 0);
        dispatcher.poll();
        return offers.madeTo(framework).get(0);
    }

    List<String> updates(Framework framework) {
        return batch.updates().unconfirmed(framework).updates().stream()
                .map(task -> task.job() + " " + task.state())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"tall", "wide", "neither"})
    void twoFrameworksSettleAtThreeAndTwoWhicheverCameFirst(String first) {
        slurm.addNode(9, 18_000);
        Framework tall = register("tall");
        Framework wide = register("wide");
        want(tall, first.equals("tall") ? 99 : 0, 1, 4000);
        want(wide, first.equals("wide") ? 99 : 0, 3, 1000);
        takeAll();
        List<List<Long>> counts = new ArrayList<>();
        for (int round = 0; round < 12; round++) {
            want(tall, 99, 1, 4000);
            want(wide, 99, 3, 1000);
            endOldest();
            takeAll();
            counts.add(List.of(running(tall), running(wide)));
        }
        assertThat(counts.subList(5, 12)).containsOnly(List.of(3L, 2L));
    }

    @Test
    void aTaskThatEndsDuringAPollNoLongerCountsInItsShare() {
        slurm.addNode(9, 18_001);
        Framework tall = register("tall");
        Framework wide = register("wide");
        want(tall, 99, 1, 4000);
        want(wide, 99, 3, 1000);
        takeAll();
        batch.jobs()
                .cancel(batch.jobs().tasksOf(wide).limit(1).map(BatchJob::id).toList(), "");
        takeAll();
        assertThat(List.of(running(tall), running(wide))).containsExactly(3L, 2L);
    }

    @Test
    void aPlainJobKeepsItsTurnUntilTheOpenOffersHaveBecomeTasks() throws IOException {
        slurm.addNode(1, 100);
        slurm.addNode(1, 100);
        Framework framework = register("f");
        want(framework, 1, 1, 0);
        dispatcher.poll();
        slurm.addPlainJob(1, 10);
        want(framework, 99, 1, 0);
        dispatcher.poll();
        assertThat(slurm.live.get(1L).stage()).isEqualTo(Allocation.Stage.IN_LINE);
        assertThat(offered(framework)).hasSize(1);

        takeAll();
        slurm.startAdmittedJobs();
        assertThat(slurm.started).containsExactly("scmt-job-1", "plain 1");
    }

    @ParameterizedTest
    @CsvSource({"1, 0, 4", "3, 0, 6", "1, 1, 8"})
    void weightDividesTheCoresAndPriorityTakesThemAll(int weight, int priority, int cores) {
        slurm.addNode(8, 800);
        Framework other = register("other");
        Framework favoured = register("favoured", weight, priority);
        want(other, 99, 1, 10);
        want(favoured, 99, 1, 10);
        takeAll();
        assertThat(running(favoured)).isEqualTo(cores);
        assertThat(running(other)).isEqualTo(8 - cores);
    }

    @Test
    void frameworksTakeTurnsOnOneCore() {
        slurm.addNode(1, 100);
        List<Framework> both = List.of(register("a"), register("b"));
        for (int round = 0; round < 4; round++) {
            both.forEach(framework -> want(framework, 99, 1, 0));
            endOldest();
            takeAll();
        }
        assertThat(batch.jobs().all().map(task -> task.work().framework())).containsExactly(1, 2, 1, 2);
    }

    @Test
    void noWeightOrPriorityOrNumberOfFrameworksGainsAUserAnything() {
        slurm.addNode(8, 800);
        Framework modest =
                batch.frameworks().register("another-user", "one", new Framework.Terms("default", "/", 1, 0));
        want(modest, 99, 1, 0);
        List.of("a", "b", "c").forEach(name -> want(register(name, 1000, 1000), 99, 1, 0));
        dispatcher.poll();
        assertThat(offered(modest)).containsExactly(new Portion("node-1", 4, 400));
    }

    @Test
    void offersComeNodeByNodeAndStopAtTheQueuesLimit() {
        slurm.addNode(2, 200);
        slurm.addNode(4, 400);
        batch.queues()
                .save(new JobQueue(
                        "default", 1, 2, Duration.ZERO, new JobQueue.Limits(Duration.ZERO, Duration.ofHours(1), 5)));
        Framework framework = register("f");
        want(framework, 99, 1, 0);
        dispatcher.poll();
        dispatcher.poll();
        assertThat(offered(framework)).containsExactly(new Portion("node-1", 2, 200), new Portion("node-2", 3, 300));
        assertThat(dispatcher.status().whyWaits(offers.unmetOf(framework).orElseThrow()))
                .contains("at most 5 cores");

        Offer offer = offers.madeTo(framework).get(0);
        assertThatThrownBy(() -> accept(offer, List.of(new FrameworkCalls.NewTask(null, List.of("true"), 0, 0, "2h"))))
                .hasMessageContaining("at most 1 hour");
        assertThat(accept(offer, 1).get(0).work().options().timeLimit()).hasHours(1);
    }

    @Test
    void aSilentFrameworksCoresGoToAJobAndItsLateAnswerIsRefused() {
        Offer offer = offerOf(register("f"), 99);
        submitJob(1, 10);
        dispatcher.poll();
        assertThat(slurm.started).isEmpty();

        FakeClock.skip(Offers.LIFETIME);
        dispatcher.poll();
        assertThat(slurm.started).containsExactly("scmt-job-1");
        assertThat(offers.areIdle()).isTrue();
        assertThatThrownBy(() -> accept(offer, 1)).hasMessageContaining("Poll for a new one");
    }

    @Test
    void aDeclinedNodeGoesToAnotherFrameworkAndComesBackLater() {
        Framework choosy = register("choosy", 1, 1);
        Framework other = register("other");
        offers.decline(choosy, offerOf(choosy, 99).id(), Duration.ofMinutes(1));
        want(other, 1, 1, 0);
        dispatcher.poll();
        assertThat(offered(choosy)).isEmpty();
        assertThat(offered(other)).hasSize(1);

        FakeClock.skip(Duration.ofMinutes(1));
        want(choosy, 99, 1, 0);
        dispatcher.poll();
        assertThat(offered(choosy)).containsExactly(new Portion("node-1", 4, 400));
    }

    @Test
    void anAnswerMustFitItsOfferWhichTakesOnlyOne() {
        Offer offer = offerOf(register("f"), 2);
        List.of(
                        List.of(task(3, 1)),
                        List.of(task(1, 201)),
                        List.of(task(Integer.MAX_VALUE, 1), task(Integer.MAX_VALUE, 1)))
                .forEach(tasks -> assertThatThrownBy(() -> accept(offer, tasks))
                        .hasMessageContaining("room for 2 tasks with 2 cores and 200 MiB"));
        assertThatThrownBy(() -> accept(offer, List.of(task(3, 1), task(-1, 1))))
                .hasMessageContaining("negative");
        assertThatThrownBy(() -> offers.decline(register("other"), offer.id(), Duration.ZERO))
                .hasMessageContaining("has no offer");
        assertThat(batch.jobs().open()).isEmpty();

        assertThat(accept(offer, List.of(task(2, 30))))
                .map(BatchJob::portion)
                .containsExactly(new Portion("node-1", 2, 30));
        assertThatThrownBy(() -> accept(offer, 1)).hasMessageContaining("has no offer");
    }

    @Test
    void updatesComeInOrderUntilTheyAreConfirmedAlsoAfterARestart() throws IOException {
        Framework framework = register("f");
        accept(offerOf(framework, 1), 1);
        String stale = batch.updates().unconfirmed(framework).receipt();
        restartDaemon();
        dispatcher.poll();
        slurm.end(1, "COMPLETED", 0);
        dispatcher.poll();

        assertThat(register("f")).isEqualTo(framework);
        batch.updates().confirm(framework, stale);
        assertThat(updates(framework)).containsExactly("1 queued", "1 running", "1 done");
        batch.updates()
                .confirm(framework, batch.updates().unconfirmed(framework).receipt());
        assertThat(updates(framework)).isEmpty();
        assertThat(slurm.started).containsExactly("scmt-job-1");
    }

    @Test
    void aTaskThatLosesItsNodeFailsAndDoesNotRunAgain() {
        Framework framework = register("f");
        accept(offerOf(framework, 1), 1);
        takeAll();
        slurm.end(1, "NODE_FAIL", 0);
        dispatcher.poll();
        FakeClock.skip(Duration.ofMinutes(1));
        takeAll();
        assertThat(updates(framework)).containsExactly("1 queued", "1 running", "1 failed");
        assertThat(batch.jobs().get(1).run().exit()).isNull();
        assertThat(slurm.started).hasSize(1);
    }

    @Test
    void aTaskWhoseCoresWereTakenBehindTheDaemonsBackFails() {
        Framework framework = register("f");
        accept(offerOf(framework, 1), 1);
        slurm.close("node-1");
        for (int round = 0; round < 3; round++) {
            takeAll();
            FakeClock.skip(Duration.ofMinutes(1));
        }
        assertThat(updates(framework)).containsExactly("1 queued", "1 failed");
        assertThat(batch.jobs().get(1).run().reason()).contains("Slurm did not start it");
        assertThat(slurm.live).isEmpty();
    }

    @Test
    void aLargeTaskThatIsOvertakenForMinutesGetsCoresKeptForIt() {
        Framework small = register("small");
        Framework large = register("large");
        accept(offerOf(small, 4), 4);
        takeAll();
        int seconds = 0;
        for (; running(large) == 0 && seconds < 600; seconds += 5) {
            FakeClock.skip(Duration.ofSeconds(5));
            want(small, 99, 1, 0);
            want(large, 1, 4, 0);
            endOldest();
            takeAll();
        }
        assertThat(seconds).isBetween(60, 330);
    }
}
