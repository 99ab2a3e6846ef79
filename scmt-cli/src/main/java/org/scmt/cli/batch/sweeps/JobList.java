package org.scmt.cli.batch.sweeps;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.List;
import java.util.stream.IntStream;
import org.scmt.api.base.Text;
import org.scmt.invoked.Json;
import org.scmt.sweep.plan.Jobs;
import org.scmt.sweep.plan.Parameter;
import org.scmt.sweep.plan.Values;

/** Prints a plan's jobs one by one, so that a million take no more memory than ten. */
public final class JobList {
    private static final int WIDEST_COLUMN = 40;

    private JobList() {}

    public static void print(Jobs jobs, boolean asJson, OutputStream bytes) throws IOException {
        Writer out = new BufferedWriter(new OutputStreamWriter(bytes, UTF_8));
        if (asJson) {
            json(jobs, out);
        } else {
            table(jobs, out);
        }
        out.flush();
    }

    private static void json(Jobs jobs, Writer out) throws IOException {
        List<String> names = jobs.names();
        JsonGenerator json = Json.CODEC.getStreamingFactory().createGenerator(out);
        json.writeStartArray();
        for (int job = 1; job <= jobs.count(); job++) {
            List<String> values = jobs.valuesOf(job);
            json.writeStartObject();
            for (int column = 0; column < names.size(); column++) {
                json.writeStringField(names.get(column), values.get(column));
            }
            json.writeEndObject();
        }
        json.writeEndArray();
        json.flush();
        out.write('\n');
    }

    private static void table(Jobs jobs, Writer out) throws IOException {
        int[] widths = IntStream.concat(
                        IntStream.of(Math.max(
                                "JOB".length(), Integer.toString(jobs.count()).length())),
                        jobs.parameters().stream().mapToInt(JobList::widthOf))
                .toArray();
        row(out, widths, "JOB", jobs.names());
        for (int job = 1; job <= jobs.count(); job++) {
            row(out, widths, Integer.toString(job), jobs.valuesOf(job));
        }
    }

    private static int widthOf(Parameter parameter) {
        Values values = parameter.values();
        return IntStream.range(0, values.count().intValue())
                .map(index -> Math.min(WIDEST_COLUMN, values.get(index).length()))
                .reduce(parameter.name().length(), Math::max);
    }

    private static void row(Writer out, int[] widths, String first, List<String> values) throws IOException {
        String cell = first;
        for (int column = 0; column < values.size(); column++) {
            out.append(cell).append(" ".repeat(Math.max(0, widths[column] - cell.length()) + 2));
            cell = values.get(column).isEmpty() ? "-" : Text.line(values.get(column), Integer.MAX_VALUE);
        }
        out.append(cell).append('\n');
    }
}
