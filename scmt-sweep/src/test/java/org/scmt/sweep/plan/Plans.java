package org.scmt.sweep.plan;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Shorthands for reading plans. */
final class Plans {
    static final String MAIN = "\ntask main\nendtask\n";

    private Plans() {}

    static Plan parse(Path directory, String text, String... settings) {
        try {
            return PlanParser.parse(directory.resolve("p.pln"), text, Overrides.typed(List.of(settings)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Plan parse(String text, String... settings) {
        return parse(Path.of(""), text, settings);
    }

    /** Each job's values, with slashes between. */
    static List<String> jobsOf(Plan plan) {
        return IntStream.rangeClosed(1, plan.jobs().count())
                .mapToObj(job -> String.join("/", plan.jobs().valuesOf(job)))
                .toList();
    }

    static List<String> valuesOf(String declaration) {
        return jobsOf(parse("parameter x " + declaration + MAIN));
    }
}
