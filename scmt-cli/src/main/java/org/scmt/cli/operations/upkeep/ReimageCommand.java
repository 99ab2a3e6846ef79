package org.scmt.cli.operations.upkeep;

import org.jspecify.annotations.Nullable;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        description = {
            "Give nodes that boot from the network a fresh system, a few at a time, once their jobs have ended.",
            "They keep their names, groups and plugins. Every file on their old root is deleted; /cluster stays."
        },
        footer = "%nExample:%n  scmt reimage node-[1-4] --image debian")
public final class ReimageCommand implements Subcommand {
    @Mixin
    RolloutOptions options = new RolloutOptions();

    @Option(
            names = "--image",
            paramLabel = "NAME",
            description = "Default: the image that each node has, or that a scope gives it.")
    @Nullable
    String image;

    @Override
    public int run(Context context) {
        return options.waiting.followUpkeep(
                context,
                NetbootCalls.REIMAGE,
                new NetbootCalls.Reimage(
                        options.nodes.set(),
                        image,
                        options.atOnce,
                        options.timeout,
                        options.now.wanted,
                        options.waiting.skipped));
    }
}
