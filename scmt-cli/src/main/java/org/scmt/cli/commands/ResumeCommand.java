package org.scmt.cli.commands;

import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {"Let drained nodes be members again."},
        footer = "%nExample:%n  scmt resume node-3")
final class ResumeCommand implements Subcommand {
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
