package org.scmt.daemon.batch.jobs;

import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** A parsed Slurm job name. It shows whether the job is one of SCMT's jobs, a sweep's worker, or neither. */
public record SlurmName(Kind kind, int number) {
    public enum Kind {
        JOB,
        SWEEP,
        PLAIN
    }

    public static SlurmName parse(String name) {
        return Stream.of(Kind.JOB, Kind.SWEEP)
                .filter(kind -> name.startsWith(prefix(kind)))
                .map(kind -> new SlurmName(
                        kind, NumberUtils.toInt(name.substring(prefix(kind).length()))))
                .findAny()
                .orElse(new SlurmName(Kind.PLAIN, 0));
    }

    public static String of(BatchJob job) {
        return prefix(Kind.JOB) + job.id();
    }

    public static String of(Sweep sweep) {
        return prefix(Kind.SWEEP) + sweep.id();
    }

    private static String prefix(Kind kind) {
        return kind == Kind.JOB ? "scmt-job-" : "scmt-sweep-";
    }
}
