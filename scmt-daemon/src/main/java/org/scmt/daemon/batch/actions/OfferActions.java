package org.scmt.daemon.batch.actions;

import java.time.Duration;
import java.util.Objects;
import org.scmt.api.batch.FrameworkCalls;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.base.common.Deadline;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.Framework;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.TaskReport;
import org.scmt.daemon.batch.jobs.TaskUpdates;
import org.scmt.daemon.batch.offers.Demand;
import org.scmt.daemon.batch.offers.Offer;
import org.scmt.daemon.batch.offers.Offers;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.slurm.Portion;
import org.scmt.daemon.batch.slurm.ResourceRequest;
import org.scmt.daemon.batch.submission.SubmissionValidator;
import org.scmt.daemon.batch.submission.TaskSubmission;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ConcurrencyQuota;
import org.scmt.daemon.rpc.router.Router;

/** A framework's loop: it polls for offers and updates, and answers each offer. */
public final class OfferActions {
    private static final int MAX_TASKS = 1_000_000;
    private static final int MAX_CORES = 10_000;
    private static final int MAX_MEMORY = 100_000_000;
    private static final int MAX_REFUSAL_SECONDS = 3600;
    /** Well within a demand's lifetime, which begins with the poll. */
    private static final int MAX_WAIT_SECONDS = 5;

    private static final Duration POLL_PAUSE = Duration.ofMillis(25);

    private final BatchStores batch;
    private final Offers offers;
    private final SubmissionValidator validator;
    private final QueueStatus status;
    /** A waiting poll holds one of the web server's threads. Half of them stay free for everybody else. */
    private final ConcurrencyQuota waitingPolls = new ConcurrencyQuota("waiting polls", 4, 16);

    public OfferActions(BatchStores batch, Offers offers, SubmissionValidator validator, QueueStatus status) {
        this.batch = batch;
        this.offers = offers;
        this.validator = validator;
        this.status = status;
    }

    public void addTo(Router router) {
        router.add(FrameworkCalls.POLL, Role.USER, this::poll);
        router.add(FrameworkCalls.ANSWER, Role.USER, this::answer);
    }

    private void poll(FrameworkCalls.PollFramework request, Call<FrameworkCalls.FrameworkNews> call) {
        Framework framework = FrameworkName.owned(request.framework(), call.caller(), batch.frameworks());
        int wait = Bounds.check("waitSeconds", request.waitSeconds(), 0, MAX_WAIT_SECONDS);
        offers.want(demandIn(request, framework));
        TaskUpdates updates = batch.updates();
        updates.confirm(framework, Objects.toString(request.receipt(), ""));
        if (wait > 0) {
            waitingPolls.tryTake(framework.user(), 1).ifPresent(share -> {
                try (share) {
                    awaitNews(framework, Deadline.after(Duration.ofSeconds(wait)));
                }
            });
        }
        TaskUpdates.Page page = updates.unconfirmed(framework);
        call.send(new FrameworkCalls.FrameworkNews(
                offers.madeTo(framework).stream().map(OfferActions::describe).toList(),
                page.updates(),
                page.receipt(),
                offers.unmetOf(framework).map(status::whyWaits).orElse(null)));
    }

    private Demand demandIn(FrameworkCalls.PollFramework request, Framework framework) {
        int tasks = Bounds.check("The number of tasks", request.tasks(), 0, MAX_TASKS);
        int cores = Math.max(1, Bounds.check("The number of cores", request.cores(), 0, MAX_CORES));
        int memory = Bounds.check("The memory in MiB", request.memory(), 0, MAX_MEMORY);
        if (tasks > 0) {
            // Either may have been removed since the framework registered.
            validator.requireSlurm();
            batch.queues().chosen(framework.terms().queue());
        }
        return new Demand(framework, tasks, ResourceRequest.ofOneTask(cores, memory));
    }

    private void awaitNews(Framework framework, Deadline limit) {
        long seen = -1;
        for (Poll poll = Poll.every(POLL_PAUSE, () -> !limit.hasPassed()); poll.next(); ) {
            long version = batch.updates().version();
            if (!offers.madeTo(framework).isEmpty()
                    || (version != seen && batch.updates().countOf(framework) > 0)) {
                return;
            }
            seen = version;
        }
    }

    private void answer(FrameworkCalls.AnswerOffer request, Call<FrameworkCalls.TaskInfo> call) {
        Framework framework = FrameworkName.owned(request.framework(), call.caller(), batch.frameworks());
        int refusal = Bounds.check("refuseSeconds", request.refuseSeconds(), 0, MAX_REFUSAL_SECONDS);
        if (request.tasks().isEmpty()) {
            offers.decline(framework, request.offer(), refusal == 0 ? Offers.REFUSAL : Duration.ofSeconds(refusal));
            return;
        }
        batch.updates().requireRoom(framework);
        JobQueue queue = batch.queues().chosen(framework.terms().queue());
        offers.accept(framework, request.offer(), offer -> new TaskSubmission(offer, queue).jobsFor(request.tasks()))
                .forEach(task -> call.send(TaskReport.of(task)));
    }

    private static FrameworkCalls.OfferInfo describe(Offer offer) {
        Portion whole = offer.whole();
        return new FrameworkCalls.OfferInfo(offer.id(), whole.node(), whole.cores(), whole.memory(), offer.tasks());
    }
}
