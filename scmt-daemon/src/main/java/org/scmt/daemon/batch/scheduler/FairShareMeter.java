package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.slurm.Allocation;
import org.scmt.daemon.batch.usage.SlurmRun;
import org.scmt.daemon.batch.usage.Usage;

/** Charges running work and open offers to its users' fair shares. */
final class FairShareMeter {
    /** Older usage has decayed to less than 1%. */
    private static final Duration REMEMBERED = FairShare.HALF_LIFE.multipliedBy(7);

    private final Usage usage;
    private final FairShare fairShare;
    private @Nullable Long lastRead;

    FairShareMeter(Usage usage, FairShare fairShare) {
        this.usage = usage;
        this.fairShare = fairShare;
    }

    void read(List<Allocation> all, List<Offer> offers) throws IOException {
        List<SlurmRun> running = usage.follow(all);
        long now = System.nanoTime();
        if (lastRead == null) {
            usage.forEachRun(Instant.now().minus(REMEMBERED), run -> {
                Duration length = Duration.between(run.started(), run.ended());
                Duration age = Duration.between(run.ended(), Instant.now()).abs();
                // The integral of the decay over the run.
                double seconds = FairShare.HALF_LIFE.toSeconds()
                        / Math.log(2)
                        * (FairShare.leftAfter(age) - FairShare.leftAfter(age.plus(length)));
                charge(run, seconds);
            });
        } else {
            Duration passed = Duration.ofNanos(now - lastRead);
            fairShare.pass(passed);
            for (SlurmRun run : running) {
                long length = Duration.between(run.started(), run.ended()).toMillis() + 1000;
                charge(run, Math.min(passed.toMillis(), length) / 1000.0);
            }
            // Or a framework could keep cores from others for free, by being slow to decline them.
            for (Offer offer : offers) {
                long age = Offers.LIFETIME.minus(offer.expires().remaining()).toMillis();
                double seconds = Math.min(passed.toMillis(), age) / 1000.0;
                fairShare.charge(
                        CoresInUse.Holder.of(offer.framework().info()),
                        seconds * offer.whole().cores());
            }
        }
        lastRead = now;
    }

    private void charge(SlurmRun run, double seconds) {
        fairShare.charge(new CoresInUse.Holder(run.queue(), run.user()), seconds * run.cores());
    }
}
