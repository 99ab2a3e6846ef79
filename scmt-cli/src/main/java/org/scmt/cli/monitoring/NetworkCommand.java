package org.scmt.cli.monitoring;

import java.util.List;
import org.scmt.api.monitoring.NetworkMap;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = {
            "Show the switches and the cables, with their speeds and errors.",
            "The exit status is 1 if a link is bad, or a switch cannot be read."
        },
        footer = "%nExample:%n  scmt network")
public final class NetworkCommand implements Subcommand {
    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        List<NetworkMap> maps = context.list(NetworkMap.ACTION, new NetworkMap.Request(null, true));
        NetworkMap map = maps.get(0);
        json.print(context, maps, (all, out) -> new NetworkPicture(map, context.screen()).print());
        return Exit.of(
                json.wanted || (map.faults().isEmpty() && map.links().stream().noneMatch(NetworkPicture::isBad)));
    }
}
