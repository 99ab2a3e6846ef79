package org.scmt.sweep.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;
import org.scmt.api.base.Text;
import org.scmt.api.batch.SweepCalls;
import org.scmt.sweep.plan.Jobs;

/** Reads what a sweep's folder keeps of the jobs that failed. */
public record FailedJobs(SweepFolder folder) {
    private static final int SHOWN_BYTES = 2000;

    /** The first failed jobs with numbers above that one. The original plan file may be gone. */
    public List<SweepCalls.FailedJob> after(int job, int count, Path plan) throws IOException {
        Jobs jobs = folder.load(plan).jobs();
        if (!Files.exists(folder.failed())) {
            return List.of();
        }
        List<SweepCalls.FailedJob> failed = new ArrayList<>();
        try (Stream<Path> kept = Files.list(folder.failed())) {
            for (int number : kept.mapToInt(path -> NumberUtils.toInt(String.valueOf(path.getFileName())))
                    .filter(one -> one > Math.max(job, 0) && one <= jobs.count())
                    .sorted()
                    .limit(count)
                    .toArray()) {
                failed.add(describe(number, jobs));
            }
        }
        return failed;
    }

    private SweepCalls.FailedJob describe(int job, Jobs jobs) throws IOException {
        Path remains = folder.failed().resolve(Integer.toString(job));
        List<String> values = jobs.valuesOf(job);
        return new SweepCalls.FailedJob(
                job,
                IntStream.range(0, values.size())
                        .mapToObj(at -> Text.line(jobs.names().get(at) + "=" + values.get(at), 200))
                        .toList(),
                endOf(remains.resolve(FailureFiles.NOTE)),
                (endOf(remains.resolve("stdout")) + "\n" + endOf(remains.resolve("stderr"))).strip(),
                remains.toString());
    }

    private static String endOf(Path file) throws IOException {
        String end = Text.printable(FailureFiles.endOf(file, SHOWN_BYTES)).strip();
        return end.isEmpty() || Files.size(file) <= SHOWN_BYTES ? end : "[...]" + end;
    }
}
