package org.scmt.daemon.links;

import java.util.Optional;
import org.scmt.api.Mac;
import org.scmt.daemon.plan.Host;
import org.scmt.daemon.shell.CommandShells;

/** The way to each host's command shells. */
public record Commands(CommandShells onMaster, Links links) {
    /** Empty while there is no link. */
    public Optional<CommandShells> on(Mac mac) {
        return links.find(mac).map(Link::commands);
    }

    public Optional<CommandShells> on(Host host) {
        return host.isMaster() ? Optional.of(onMaster) : on(Mac.parse(host.mac()));
    }
}
