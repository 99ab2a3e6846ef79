package org.scmt.daemon.batch.scheduler;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.batch.jobs.BatchJob;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobOptions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.SubmissionInfo;
import org.scmt.daemon.batch.offers.Demand;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.policies.Policies;
import org.scmt.daemon.batch.policies.PolicyMonitor;
import org.scmt.daemon.batch.slurm.EndedJobs;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.slurm.SubmitFilter;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.batch.submission.TaskSubmission;
import org.scmt.daemon.batch.usage.Usage;
import org.scmt.daemon.master.reconciler.LocalCluster;

/** A real dispatcher with its stores, which a test polls by hand. */
abstract class DispatcherFixture<S extends FakeSlurm> extends LocalCluster {
    static final String ME = System.getProperty("user.name");

    S slurm;
    BatchStores batch;
    Offers offers;
    Dispatcher dispatcher;

    abstract S newSlurm();

    @BeforeEach
    void startSlurm() throws IOException {
        Files.createDirectories(root.resolve("run/scmtd"));
        slurm = newSlurm();
        restartDaemon();
    }

    void restartDaemon() throws IOException {
        batch = BatchStores.open(database, root.resolve("jobs"), Fixtures.idleOutbox(database), () -> {});
        offers = new Offers(batch.jobs(), () -> {});
        dispatcher = new Dispatcher(
                slurm,
                new SubmitFilter(root),
                batch,
                offers,
                new Usage(database, new EndedJobs(root.resolve("ended")), batch, users),
                new PolicyMonitor(new Policies(database), reconciler, null, null, ""),
                new NodeHousekeeping(reconciler, null, Fixtures.scripts()),
                new SubmissionValidator(reconciler, users, batch.queues()),
                Fixtures.scripts(),
                Fixtures.PLAN.master());
    }

    Framework register(String name, int weight, int priority) {
        return batch.frameworks().register(ME, name, new Framework.Terms("default", "/", weight, priority));
    }

    Framework register(String name) {
        return register(name, 1, 0);
    }

    void want(Framework framework, int tasks, int cores, int memory) {
        offers.want(new Demand(framework, tasks, ResourceRequest.ofOneTask(cores, memory)));
    }

    List<BatchJob> accept(Offer offer, List<FrameworkCalls.NewTask> tasks) {
        JobQueue queue = batch.queues().termsOf(offer.framework().terms().queue());
        return offers.accept(offer.framework(), offer.id(), open -> new TaskSubmission(open, queue).jobsFor(tasks));
    }

    List<BatchJob> accept(Offer offer, int tasks) {
        return accept(offer, Collections.nCopies(tasks, task(0, 0)));
    }

    static FrameworkCalls.NewTask task(int cores, int memory) {
        return new FrameworkCalls.NewTask("t", List.of("true"), cores, memory, null);
    }

    BatchJob submitJob(int cores, int memory) {
        SubmissionInfo info = new SubmissionInfo(ME, "default", "", "", Instant.now());
        JobOptions options = JobOptions.of(ResourceRequest.ofOneTask(cores, memory), Duration.ZERO);
        return batch.jobs().add(info, new BatchJob.Work(List.of("true"), "/", 0, options), "");
    }
}
