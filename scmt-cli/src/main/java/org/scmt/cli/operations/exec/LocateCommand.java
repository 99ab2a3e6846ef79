package org.scmt.cli.operations.exec;

import java.io.IOException;
import java.util.List;
import org.scmt.api.operations.ExecCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.NodesParameter;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = "Blink boards' LEDs, to find them in a stack. Each LED is restored afterwards.",
        footer = "%nExample:%n  scmt locate node-17")
public final class LocateCommand implements Subcommand {
    @Mixin
    NodesParameter nodes = new NodesParameter();

    @Option(
            names = {"-s", "--seconds"},
            paramLabel = "SECONDS",
            description = "For how long. Default: 15. Ctrl-C ends it sooner.")
    int seconds = 15;

    @Override
    public int run(Context context) throws IOException {
        ExecCalls.Run request = new ExecCalls.Run(
                nodes.set(), null, null, 1024, 0, false, List.of(Integer.toString(seconds)), 0, false, true);
        RemoteRun run = new RemoteRun(context.connection(), context.screen());
        context.screen().tell("Blinking for " + seconds + " s, or until Ctrl-C.");
        return Exit.of(run.perform(ExecCalls.LOCATE, request, none -> {}, new PrefixedLines(context.screen(), true)));
    }
}
