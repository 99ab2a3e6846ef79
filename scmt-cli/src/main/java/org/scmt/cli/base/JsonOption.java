package org.scmt.cli.base;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.BiConsumer;
import org.scmt.invoked.Json;
import picocli.CommandLine.Option;

/** The option of every command that lists. */
public final class JsonOption {
    @Option(names = "--json", description = "Print JSON.")
    public boolean wanted;

    public <T> int print(Context context, List<T> items, BiConsumer<List<T>, PrintWriter> forPeople) {
        if (wanted) {
            context.screen().out().println(Json.write(items));
        } else {
            forPeople.accept(items, context.screen().out());
        }
        return Exit.DONE;
    }
}
