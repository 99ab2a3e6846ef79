package org.scmt.daemon.batch.usage;

import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.batch.UsageInfo;
import org.scmt.api.monitoring.Series;
import org.scmt.daemon.batch.jobs.SlurmName;
import org.scmt.daemon.batch.jobs.Sweeps;

/** Sums the runs in a period, by user and queue or by time step. */
public record UsageReport(Usage usage, Sweeps sweeps, Instant since, Instant until) {
    private static final int STEPS = 96;

    private record Who(String user, String queue) {}

    private record Work(SlurmName.Kind kind, long number) {}

    private static final class Sum {
        double coreHours;

        /** A job that ran again counts once, and its wait ended with its first run. */
        final Map<Work, Long> waits = new HashMap<>();
    }

    /** The heaviest use first. */
    public List<UsageInfo> byUserAndQueue() {
        Map<Who, Sum> sums = new HashMap<>();
        usage.forEachRun(since, run -> {
            Sum sum = sums.computeIfAbsent(new Who(run.user(), run.queue()), first -> new Sum());
            sum.coreHours += run.coreHoursBetween(since, until);
            long waited = run.started().getEpochSecond() - run.submitted().getEpochSecond();
            sum.waits.merge(new Work(run.kind(), run.number()), Math.max(0, waited), Math::min);
        });
        return sums.entrySet().stream()
                .map(row -> describe(row.getKey(), row.getValue()))
                .sorted(Comparator.comparingDouble(UsageInfo::coreHours)
                        .reversed()
                        .thenComparing(UsageInfo::user)
                        .thenComparing(UsageInfo::queue))
                .toList();
    }

    private UsageInfo describe(Who who, Sum sum) {
        long waited = sum.waits.values().stream().mapToLong(Long::longValue).sum();
        double coreHours = Math.round(sum.coreHours * 1e6) / 1e6;
        int jobs = sum.waits.keySet().stream().mapToInt(this::jobsOf).sum();
        return new UsageInfo(who.user(), who.queue(), coreHours, jobs, waited, waited / sum.waits.size());
    }

    private int jobsOf(Work work) {
        return work.kind() != SlurmName.Kind.SWEEP
                ? 1
                : sweeps.find((int) work.number())
                        .map(sweep -> sweep.tally().done() + sweep.tally().failed())
                        .orElse(1);
    }

    /** The mean number of cores in use in each step. */
    public Series coresInUse() {
        long step = Math.max(1, (Duration.between(since, until).toSeconds() + STEPS - 1) / STEPS);
        Instant start = until.minusSeconds(step * STEPS);
        double[] coreHours = new double[STEPS];
        usage.forEachRun(since, run -> {
            long firstStep = Duration.between(start, run.started()).toSeconds() / step;
            for (int at = (int) Math.max(0, firstStep); at < STEPS; at++) {
                Instant from = start.plusSeconds(at * step);
                if (from.isAfter(run.ended())) {
                    break;
                }
                coreHours[at] += run.coreHoursBetween(from, from.plusSeconds(step));
            }
        });
        List<@Nullable Double> cores = Arrays.stream(coreHours)
                .<@Nullable Double>mapToObj(hours -> hours * 3600 / step)
                .toList();
        return new Series("cores", start.getEpochSecond(), step, cores);
    }
}
