package org.scmt.cli.operations.upkeep;

import org.scmt.api.base.Actions;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.NodesParameter;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Let drained nodes be members again."},
        footer = "%nExample:%n  scmt resume node-3")
public final class ResumeCommand implements Subcommand {
    @Mixin
    NodesParameter nodes = new NodesParameter();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) {
        context.call(Actions.RESUME, new Actions.Chosen(nodes.set()), context.screen()::result);
        return waiting.followEvents(context, WaitOption.MEMBERSHIP);
    }
}
