package org.scmt.daemon.operations.apply;

import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Durations;
import org.scmt.daemon.base.config.Yaml.Scalar;
import org.scmt.daemon.batch.actions.JobActions;
import org.scmt.daemon.batch.actions.QueueActions;
import org.scmt.daemon.batch.jobs.JobQueue;
import org.scmt.daemon.batch.jobs.Queues;
import org.scmt.daemon.batch.slurm.SlurmUnits;
import org.scmt.daemon.operations.clusterfile.ClusterFile;

/** The section queues. A setting that an entry leaves out has its default. */
record QueueSection(Difference difference, Queues queues, Consumer<JobQueue> requireRemovable) {
    static Map<Scalar, ClusterFile.QueueEntry> export(Queues queues) {
        Map<Scalar, ClusterFile.QueueEntry> entries = new LinkedHashMap<>();
        for (JobQueue queue : queues.all()) {
            Map<String, Detail> details = details(queue);
            Function<String, @Nullable Scalar> setting =
                    key -> details.containsKey(key) ? scalar(details.get(key).value()) : null;
            entries.put(
                    scalar(queue.name()),
                    new ClusterFile.QueueEntry(
                            setting.apply("weight"),
                            setting.apply("retries"),
                            setting.apply("nice-after"),
                            setting.apply("default-time"),
                            setting.apply("max-time"),
                            setting.apply("max-cores")));
        }
        return entries;
    }

    void compare(String fileName, Map<Scalar, ClusterFile.QueueEntry> entries) {
        Map<String, JobQueue> others = new TreeMap<>();
        queues.all().forEach(queue -> others.put(queue.name(), queue));
        entries.forEach((typed, entry) -> difference.read(typed, Queues::nameOf).ifPresent(name -> {
            JobQueue old = others.remove(name);
            JobQueue queue = read(name, entry);
            if (difference.compare("queue " + name, old == null ? null : details(old), details(queue))) {
                difference.store(() -> queues.saving(queue));
            }
        }));
        int count = entries.size() + others.size();
        for (JobQueue queue : others.values()) {
            if (!queue.name().equals(JobQueue.DEFAULT) && difference.leftOut("queue " + queue.name())) {
                count--;
                difference.read(fileName, () -> {
                    requireRemovable.accept(queue);
                    return queue;
                });
                difference.store(() -> queues.removing(queue));
            }
        }
        if (count > Queues.MAX_QUEUES) {
            difference.fault(fileName, "A cluster has at most " + Queues.MAX_QUEUES + " queues.");
        }
    }

    private JobQueue read(String name, ClusterFile.QueueEntry entry) {
        JobQueue fresh = JobQueue.fresh(name);
        JobQueue.Limits limits = new JobQueue.Limits(
                difference.read(entry.defaultTime(), SlurmUnits::time).orElse(Duration.ZERO),
                difference.read(entry.maxTime(), SlurmUnits::time).orElse(Duration.ZERO),
                difference.read(entry.maxCores(), QueueActions::cores).orElse(0));
        if (entry.defaultTime() != null && !limits.allowsTime(limits.usualTime())) {
            difference.fault(entry.defaultTime().place(), "default-time is longer than max-time. Change one.");
        }
        return new JobQueue(
                name,
                difference
                        .number(entry.weight(), "A weight", 1, QueueActions.MAX_WEIGHT)
                        .orElse(fresh.weight()),
                difference
                        .number(entry.retries(), "The number of retries", 0, JobActions.MAX_RETRIES)
                        .orElse(fresh.retries()),
                difference.read(entry.niceAfter(), QueueActions::niceAfter).orElse(fresh.niceAfter()),
                limits);
    }

    /** Returns the settings that differ from the defaults. */
    private static Map<String, Detail> details(JobQueue queue) {
        Map<String, Detail> details = allDetails(queue);
        details.entrySet().removeAll(allDetails(JobQueue.fresh(queue.name())).entrySet());
        return details;
    }

    private static Map<String, Detail> allDetails(JobQueue queue) {
        return new TreeMap<>(Map.of(
                "weight", Detail.of(queue.weight()),
                "retries", Detail.of(queue.retries()),
                "nice-after", Detail.of(Durations.exactly(queue.niceAfter().toSeconds())),
                "default-time",
                        Detail.of(Durations.exactly(queue.limits().defaultTime().toSeconds())),
                "max-time", Detail.of(Durations.exactly(queue.limits().maxTime().toSeconds())),
                "max-cores", Detail.of(queue.limits().maxCores())));
    }
}
