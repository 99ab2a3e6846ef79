package org.scmt.cli.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import org.scmt.api.base.TypedText;
import org.scmt.api.monitoring.MetricCalls;
import org.scmt.api.monitoring.QueryAnswer;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Answer a scheduler's node query, in XML.",
            "A faulty query gets the status Failure, and exit status 2."
        },
        footer = "%nExample:%n  scmt query free-nodes.xml")
public final class QueryCommand implements Subcommand {
    @Parameters(arity = "0..1", paramLabel = "FILE", description = "The request. Default: standard input.")
    Path file = Path.of("-");

    @Override
    public int run(Context context) throws IOException {
        // Read one byte over the limit, so that the daemon reports the error in XML like any other.
        String xml = new String(TypedText.head(file, context.screen().in(), QueryAnswer.MAX_QUERY_BYTES + 1), UTF_8);
        QueryAnswer answer =
                context.list(MetricCalls.QUERY, new MetricCalls.Query(xml)).get(0);
        context.screen().out().print(answer.xml());
        return answer.success() ? Exit.DONE : Exit.USAGE;
    }
}
