package org.scmt.cli.commands;

import java.util.ArrayList;
import java.util.List;
import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        description = "Let in boards that were removed, or that wait for approval.",
        footer = "%nExample:%n  scmt approve 00:1e:06:30:0a:01")
final class ApproveCommand implements Subcommand {
    @Parameters(arity = "1..*", paramLabel = "MAC", description = "In any common spelling, or a node's name.")
    List<String> macs = new ArrayList<>();

    @Override
    public int run(Context context) {
        context.call(Actions.APPROVE, new Actions.Approve(macs), context.screen()::result);
        return Exit.DONE;
    }
}
