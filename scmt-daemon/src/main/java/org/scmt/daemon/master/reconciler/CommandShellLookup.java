package org.scmt.daemon.master.reconciler;

import java.util.Optional;
import org.scmt.api.base.Mac;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.nodes.links.Link;
import org.scmt.daemon.nodes.links.Links;
import org.scmt.daemon.remote.relay.Peer;
import org.scmt.daemon.remote.shell.CommandShells;

/** Finds a host's command shells. */
public record CommandShellLookup(CommandShells onMaster, Links links) {
    /** Empty while there is no link. */
    public Optional<CommandShells> on(Mac mac) {
        return links.find(mac).map(Link::commands);
    }

    public Optional<CommandShells> on(Host host) {
        return host.isMaster() ? Optional.of(onMaster) : on(Mac.parse(host.mac()));
    }

    public Optional<Peer> peer(Mac mac) {
        return links.find(mac).map(Link::peer);
    }
}
