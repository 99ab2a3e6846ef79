package org.scmt.cli.commands;

import org.scmt.api.Actions;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Reboot nodes a few at a time, once their jobs have ended.",
            "Each must be healthy again before the next goes, and the first failure stops the rest."
        },
        footer = "%nExample:%n  scmt reboot @all --at-once 2")
final class RebootCommand implements Subcommand {
    @Mixin
    RollOptions options = new RollOptions();

    @Override
    public int run(Context context) {
        return options.roll(context, Actions.REBOOT, false);
    }
}
