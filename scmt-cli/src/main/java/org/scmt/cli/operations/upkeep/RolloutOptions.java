package org.scmt.cli.operations.upkeep;

import org.scmt.api.master.Progress;
import org.scmt.api.operations.UpkeepCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.NodesParameter;
import org.scmt.cli.base.WaitOption;
import org.scmt.invoked.Action;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What reboot, upgrade and reimage share. */
final class RolloutOptions {
    @Mixin
    NodesParameter nodes = new NodesParameter();

    @Option(
            names = {"-f", "--at-once"},
            paramLabel = "N",
            description = "N nodes at a time. Default: a quarter of them, from 1 to 8.")
    int atOnce;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "How long a node may take to be healthy again. Default: 600, and 3600 for reimage.")
    int timeout;

    @Mixin
    NowOption now = new NowOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    int roll(Context context, Action<UpkeepCalls.Rollout, Progress> action, boolean reboot) {
        return waiting.followUpkeep(
                context,
                action,
                new UpkeepCalls.Rollout(nodes.set(), atOnce, timeout, reboot, now.wanted, waiting.skipped));
    }
}
