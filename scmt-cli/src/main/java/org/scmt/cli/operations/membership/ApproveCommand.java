package org.scmt.cli.operations.membership;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Approve boards that were removed, or that wait for approval.",
        footer = "%nExamples:%n  scmt approve 00:1e:06:30:0a:01%n  scmt approve --any --for 30m")
public final class ApproveCommand implements Subcommand {
    @Parameters(paramLabel = "MAC", description = "In any common format, or a node's name.")
    List<String> macs = new ArrayList<>();

    @Option(names = "--any", description = "Approve every waiting or new board, for a limited time. Not removed ones.")
    boolean any;

    @Option(names = "--for", paramLabel = "TIME", description = "With --any: for how long. 0 ends it. Default: 30m.")
    @Nullable
    String time;

    @Override
    public int run(Context context) {
        if (any ? !macs.isEmpty() : macs.isEmpty() || time != null) {
            throw Refusal.badInput("Use one of: scmt approve MAC..., scmt approve --any [--for TIME]");
        }
        String anyFor = any ? Objects.requireNonNullElse(time, "30m") : null;
        context.call(MembershipCalls.APPROVE, new MembershipCalls.Approve(macs, anyFor), context.screen()::result);
        return Exit.DONE;
    }
}
