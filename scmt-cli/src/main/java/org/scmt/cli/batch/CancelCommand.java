package org.scmt.cli.batch;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.batch.JobCalls;
import org.scmt.cli.base.ClusterOption;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Take jobs out of their queue, or end them if they run.",
        footer = "%nExample:%n  scmt cancel 7 8")
public final class CancelCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "ID", description = "The jobs.")
    List<Integer> ids = new ArrayList<>();

    @Mixin
    ClusterOption cluster = new ClusterOption();

    @Override
    public int run(Context context) {
        context.in(cluster).call(JobCalls.CANCEL, new JobCalls.Cancel(ids), context.screen()::result);
        return Exit.DONE;
    }
}
