package org.scmt.daemon.batch.actions;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.batch.JobCalls;
import org.scmt.daemon.base.common.Bounds;
import org.scmt.daemon.batch.jobs.BatchStores;
import org.scmt.daemon.batch.jobs.DriverStatus;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.JobState;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.scheduler.QueueStatus;
import org.scmt.daemon.batch.slurm.SlurmUnits;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Listing and changing queues. */
public record QueueActions(BatchStores batch, QueueStatus status) {
    public static final int MAX_WEIGHT = 1000;

    public void addTo(Router router) {
        router.add(
                JobCalls.QUEUES,
                Role.VIEWER,
                (request, call) -> batch.queues().all().forEach(queue -> call.send(describe(queue))));
        router.addChange(JobCalls.SET_QUEUE, "queue set", this::set, JobCalls.SetQueue::name);
        router.addChange(JobCalls.REMOVE_QUEUE, "queue remove", this::remove, JobCalls.RemoveQueue::name);
    }

    private JobCalls.QueueInfo describe(JobQueue queue) {
        Stream<Boolean> own = batch.jobs().open().stream()
                .filter(job -> job.info().queue().equals(queue.name()))
                .map(job -> job.run().state() != JobState.QUEUED);
        Stream<Boolean> plain = queue.name().equals(JobQueue.DEFAULT)
                ? status.plainJobs().map(job -> job.nodes() != null)
                : Stream.empty();
        Map<Boolean, Long> counts =
                Stream.concat(own, plain).collect(Collectors.partitioningBy(runs -> runs, Collectors.counting()));
        List<DriverStatus> drivers = batch.sweeps().all().stream()
                .filter(sweep -> sweep.info().queue().equals(queue.name()))
                .flatMap(sweep -> batch.sweeps().driverOf(sweep).stream())
                .toList();
        return new JobCalls.QueueInfo(
                queue.name(),
                queue.weight(),
                queue.retries(),
                queue.niceAfter().toSeconds(),
                counts.getOrDefault(false, 0L).intValue()
                        + drivers.stream()
                                .mapToInt(driver -> driver.report().waiting())
                                .sum(),
                counts.getOrDefault(true, 0L).intValue()
                        + drivers.stream()
                                .mapToInt(driver -> driver.report().running())
                                .sum(),
                queue.limits().defaultTime().toSeconds(),
                queue.limits().maxTime().toSeconds(),
                queue.limits().maxCores());
    }

    private void set(JobCalls.SetQueue request, Call<Note> call) {
        JobQueue queue = changed(batch.queues().termsOf(Queues.nameOf(request.name())), request);
        batch.queues().save(queue);
        call.send(new Note("The queue " + queue.name() + " has weight " + queue.weight() + inWords(queue.limits())
                + (request.retries() == null ? "" : ", and retries a lost job " + Text.count(queue.retries(), "time"))
                + "."
                + (queue.niceAfter().isZero()
                        ? ""
                        : " A job's nice value grows every " + SlurmUnits.inWords(queue.niceAfter()) + ".")));
    }

    /** Returns the queue with the settings that the request gives. */
    private static JobQueue changed(JobQueue old, JobCalls.SetQueue request) {
        String niceAfter = request.niceAfter();
        return new JobQueue(
                old.name(),
                request.weight() == null ? old.weight() : Bounds.check("A weight", request.weight(), 1, MAX_WEIGHT),
                request.retries() == null
                        ? old.retries()
                        : Bounds.check("The number of retries", request.retries(), 0, JobActions.MAX_RETRIES),
                niceAfter == null ? old.niceAfter() : niceAfter(niceAfter),
                limits(request, old.limits()));
    }

    public static Duration niceAfter(String typed) {
        return typed.strip().equalsIgnoreCase("off") ? Duration.ZERO : Durations.parse(typed);
    }

    public static int cores(String typed) {
        if (!typed.strip().matches("(?i)off|[0-9]{1,6}")) {
            throw Refusal.badInput(Text.quote(typed.strip()) + " is not a number of cores. Give one, or off.");
        }
        return NumberUtils.toInt(typed.strip());
    }

    private static JobQueue.Limits limits(JobCalls.SetQueue request, JobQueue.Limits old) {
        JobQueue.Limits limits = new JobQueue.Limits(
                request.defaultTime() == null ? old.defaultTime() : SlurmUnits.time(request.defaultTime()),
                request.maxTime() == null ? old.maxTime() : SlurmUnits.time(request.maxTime()),
                request.maxCores() == null ? old.maxCores() : cores(request.maxCores()));
        if (!limits.allowsTime(limits.usualTime())) {
            throw Refusal.badInput(
                    "The default time would be longer than the maximum. Set both: --default-time TIME --max-time TIME");
        }
        return limits;
    }

    private static String inWords(JobQueue.Limits limits) {
        return (limits.defaultTime().isZero() ? "" : ", a default time of " + SlurmUnits.inWords(limits.defaultTime()))
                + (limits.maxTime().isZero() ? "" : ", a maximum time of " + SlurmUnits.inWords(limits.maxTime()))
                + (limits.maxCores() == 0
                        ? ""
                        : ", at most " + Text.count(limits.maxCores(), "core") + " for one user");
    }

    private void remove(JobCalls.RemoveQueue request, Call<Note> call) {
        JobQueue queue = batch.queues().chosen(request.name());
        requireRemovable(queue);
        batch.queues().remove(queue);
        call.send(new Note("The queue " + queue.name() + " is removed."));
    }

    public void requireRemovable(JobQueue queue) {
        JobCalls.QueueInfo use = describe(queue);
        if (queue.name().equals(JobQueue.DEFAULT)) {
            throw Refusal.badInput("The default queue stays, since jobs that name none go there.");
        }
        if (use.queued() + use.running() > 0) {
            throw Refusal.badInput("The queue " + queue.name()
                    + " has unfinished jobs. Wait for them, or cancel them: scmt jobs --queue " + queue.name());
        }
    }
}
