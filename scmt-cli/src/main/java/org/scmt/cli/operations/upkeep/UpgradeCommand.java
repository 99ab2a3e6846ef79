package org.scmt.cli.operations.upkeep;

import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Install the system's updates on nodes, a few at a time, once their jobs have ended.",
            "Each must be healthy again before the next reboots, and the first failure stops the rest."
        },
        footer = "%nExample:%n  scmt upgrade @all --reboot")
public final class UpgradeCommand implements Subcommand {
    @Mixin
    RolloutOptions options = new RolloutOptions();

    @Option(names = "--reboot", description = "Reboot each node after its upgrade.")
    boolean reboot;

    @Override
    public int run(Context context) {
        return options.roll(context, UpkeepCalls.UPGRADE, reboot);
    }
}
