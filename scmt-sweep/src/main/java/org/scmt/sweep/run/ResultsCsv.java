package org.scmt.sweep.run;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.scmt.api.base.AtomicFile;
import org.scmt.sweep.plan.Jobs;

/** Writes a row for each job, by RFC 4180. */
final class ResultsCsv {
    private static final Pattern FORMULA = Pattern.compile("[\t\r]|\\s*[-=+@]");
    private static final Pattern NUMBER = Pattern.compile("[+-]?([0-9]++\\.?[0-9]*+|\\.[0-9]++)([eE][+-]?[0-9]++)?");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[,;\"\t\r\n]");

    private ResultsCsv() {}

    static void write(SweepFolder folder, Jobs jobs, Journal journal) throws IOException {
        Path draft = folder.scratch().resolve("results");
        try (Writer out = Files.newBufferedWriter(draft)) {
            row(out, "job", jobs.names(), "status,node,duration");
            for (int job = 1; job <= jobs.count(); job++) {
                String outcome = journal.entryOf(job).map(ResultsCsv::outcome).orElse("unfinished,,");
                row(out, Integer.toString(job), jobs.valuesOf(job), outcome);
            }
        }
        new AtomicFile(draft, folder.results()).commit();
    }

    private static String outcome(Journal.Entry entry) {
        return (entry.passed() ? "done," : "failed,") + cell(entry.node()) + ","
                + BigDecimal.valueOf(entry.millis(), 3);
    }

    private static void row(Writer out, String first, List<String> values, String last) throws IOException {
        out.append(first).append(',');
        for (String value : values) {
            out.append(cell(value)).append(',');
        }
        out.append(last).append("\r\n");
    }

    /** An apostrophe keeps a spreadsheet from taking the text for a formula. */
    static String cell(String value) {
        String text =
                FORMULA.matcher(value).lookingAt() && !NUMBER.matcher(value).matches() ? "'" + value : value;
        return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
    }
}
