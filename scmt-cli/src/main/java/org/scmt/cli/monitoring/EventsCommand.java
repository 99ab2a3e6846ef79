package org.scmt.cli.monitoring;

import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.scmt.api.monitoring.EventCalls;
import org.scmt.api.monitoring.EventInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Times;
import org.scmt.invoked.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Show what happened, oldest first.", footer = "%nExample:%n  scmt events -f")
public final class EventsCommand implements Subcommand {
    @Option(
            names = {"-f", "--follow"},
            description = "Keep printing new events. With --json, one object a line.")
    boolean follow;

    @Option(
            names = {"-n", "--last"},
            paramLabel = "N",
            description = "Start with the last N. Default: all that are kept.")
    int last;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        EventCalls.Events request = new EventCalls.Events(last, follow);
        if (!follow) {
            return json.print(
                    context,
                    context.list(EventCalls.EVENTS, request),
                    (events, out) -> events.forEach(event -> out.println(line(event))));
        }
        PrintWriter out = context.screen().out();
        context.call(EventCalls.EVENTS, request, event -> {
            out.println(json.wanted ? Json.write(event) : line(event));
            context.screen().writeFailure().ifPresent(failure -> {
                throw new UncheckedIOException(failure);
            });
        });
        return Exit.DONE;
    }

    private static String line(EventInfo event) {
        return "%s  %-12s  %-8s  %s"
                .formatted(
                        Times.local(event.time()),
                        event.kind(),
                        Objects.requireNonNullElse(event.node(), "-"),
                        (event.actor() == null ? "" : event.actor() + ": ") + event.message());
    }
}
