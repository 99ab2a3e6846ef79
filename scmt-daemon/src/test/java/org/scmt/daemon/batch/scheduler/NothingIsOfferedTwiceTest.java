package org.scmt.daemon.batch.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.scmt.daemon.base.common.FakeClock;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.SlurmNode;

/** Frameworks, jobs, plain jobs, time and restarts in a random order. No core and no MiB is ever promised to two at once. */
class NothingIsOfferedTwiceTest extends DispatcherFixture<SimulatedSlurm> {
    Random random;

    @Override
    SimulatedSlurm newSlurm() {
        return new SimulatedSlurm();
    }

    @BeforeTry
    void startCluster() throws IOException {
        root = Files.createTempDirectory("offers");
        start();
        startSlurm();
    }

    @AfterTry
    void stopCluster() throws IOException {
        stop();
        try (Stream<Path> files = Files.walk(root)) {
            files.sorted(Comparator.reverseOrder())
                    .forEach(file -> file.toFile().delete());
        }
    }

    @Property(seed = "27", tries = 10, shrinking = ShrinkingMode.OFF)
    void whatIsPromisedOnANodeIsFreeThere(@ForAll long seed) throws IOException {
        random = new Random(seed);
        IntStream.range(0, 3).forEach(node -> slurm.addNode(2 + random.nextInt(5), 300 + random.nextInt(500)));
        // A framework may answer at any moment, also in the middle of a poll.
        slurm.crashes = () -> {
            if (random.nextInt(8) == 0) {
                answer();
            }
            return false;
        };
        for (int step = 0; step < 500; step++) {
            act();
            slurm.nodes().forEach(this::checkPromises);
            assertThat(slurm.live.values())
                    .noneMatch(job -> JobTracker.isOurs(job) && job.stage() == Allocation.Stage.NEXT);
        }
        assertThat(slurm.started).doesNotHaveDuplicates();
        assertThat(batch.jobs().all().filter(BatchJob::isTask))
                .hasSizeGreaterThan(5)
                .noneMatch(task -> task.run().state() == JobState.FAILED);
    }

    void act() throws IOException {
        switch (random.nextInt(23)) {
            case 0, 1, 2, 3 -> want(anyFramework(), random.nextInt(8), 1 + random.nextInt(2), 50 * random.nextInt(4));
            case 4, 5 -> answer();
            case 6, 7, 8, 9 -> anyOf(slurm.live.keySet()).ifPresent(id -> slurm.end(id, "COMPLETED", 0));
            case 10 -> submitJob(1 + random.nextInt(2), 50 + random.nextInt(100));
            case 11 -> FakeClock.skip(Duration.ofSeconds(random.nextInt(8)));
            case 12 -> anyOf(batch.jobs().open()).ifPresent(job -> batch.jobs().cancel(List.of(job.id()), ""));
            case 13 -> restartOne();
            case 14 -> slurm.addPlainJob(1, 50);
            case 15, 16 -> slurm.startAdmittedJobs();
            default -> dispatcher.poll();
        }
    }

    void restartOne() throws IOException {
        if (random.nextBoolean()) {
            restartDaemon();
        } else {
            offers.withdraw(anyFramework());
        }
    }

    void answer() {
        offers.standing().offers().stream()
                .findFirst()
                .filter(offer -> offer.expires().remaining().toMillis() > 500)
                .ifPresent(offer -> {
                    int tasks = random.nextInt(offer.tasks() + 2);
                    if (tasks == 0) {
                        offers.decline(offer.framework(), offer.id(), Offers.REFUSAL);
                    } else {
                        accept(offer, Math.min(tasks, offer.tasks()));
                    }
                });
    }

    void checkPromises(SlurmNode node) {
        Offers.Standing standing = offers.standing();
        List<Portion> promised = Stream.concat(
                        standing.offers().stream().map(Offer::whole),
                        standing.tasks().stream().filter(BatchJob::waits).map(BatchJob::portion))
                .filter(portion -> portion.node().equals(node.name()))
                .toList();
        assertThat(promised.stream().mapToInt(Portion::cores).sum())
                .as("cores of %s", promised)
                .isLessThanOrEqualTo(node.idle());
        assertThat(promised.stream().mapToInt(Portion::memory).sum())
                .as("memory of %s", promised)
                .isLessThanOrEqualTo(node.freeMemory());
    }

    Framework anyFramework() {
        int number = random.nextInt(3);
        return register("f" + number, 1 + number, number / 2);
    }

    <T> Optional<T> anyOf(Collection<T> all) {
        return all.stream().skip(random.nextInt(Math.max(1, all.size()))).findFirst();
    }
}
