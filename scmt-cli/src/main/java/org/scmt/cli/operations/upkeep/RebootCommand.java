package org.scmt.cli.operations.upkeep;

import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Reboot nodes a few at a time, once their jobs have ended.",
            "Each must be healthy again before the next reboots, and the first failure stops the rest."
        },
        footer = "%nExample:%n  scmt reboot @all --at-once 2")
public final class RebootCommand implements Subcommand {
    @Mixin
    RolloutOptions options = new RolloutOptions();

    @Override
    public int run(Context context) {
        return options.roll(context, UpkeepCalls.REBOOT, false);
    }
}
